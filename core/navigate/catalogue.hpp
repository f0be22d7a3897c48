// Every photo's description, facts and labels: all that a page is made from.
#pragma once

#include <map>
#include <span>

#include "core/describe/description.hpp"
#include "core/lattice/key_choice.hpp"
#include "core/navigate/facts.hpp"

namespace huetrail {

using SourceIndex = std::uint32_t;

struct Facts {
  Taken taken;
  SourceIndex source = 0;
};

class Catalogue {
 public:
  SourceIndex addSource(Source source);

  /// The keys that these photos get if they are added next, in this order. Changes nothing.
  std::vector<Labels> chooseKeys(std::span<const Description> descriptions, const KeySettings& settings);
  void reserve(std::size_t photos);
  PhotoIndex add(const Description& description, Labels key, const Facts& facts);
  void setFacts(PhotoIndex photo, const Facts& facts);
  /// The other photos keep their indices and their keys.
  void remove(PhotoIndex photo);
  /// Forgets all photos and sources, so that indices start again from 0.
  void clear();
  /// Gives every photo the key that it would get if all were filed again, in the same order.
  void rekey(const KeySettings& settings);
  /// Hides the photos that lie only in or under these folders.
  void leaveOut(std::vector<std::string> folders);

  [[nodiscard]] const Context& context() const { return context_; }
  /// Changes when indices come to mean other photos.
  [[nodiscard]] std::size_t era() const { return era_; }
  [[nodiscard]] PhotoSet visible() const { return context_.photos() - leftOut_; }
  [[nodiscard]] const Description& description(PhotoIndex photo) const { return descriptions_[photo]; }
  [[nodiscard]] Taken taken(PhotoIndex photo) const { return facts_[photo].taken; }
  /// The photo's labels of the vocabulary, without those of its facts.
  [[nodiscard]] std::span<const Label> key(PhotoIndex photo) const { return lookPart(context_.row(photo)); }

 private:
  Labels labelsNamed(const std::vector<std::string>& names);
  const Labels& dateLabels(Taken taken);
  void file(PhotoIndex photo, Labels key);

  Context context_ = Context::withLookLabels();
  std::vector<Description> descriptions_;
  std::vector<Facts> facts_;
  std::vector<Source> sources_;
  std::vector<Labels> sourceLabels_;
  /// Naming labels costs more than the rest of `add`, and they depend only on the month and the hour.
  std::map<Taken, Labels> labelsByHour_;
  std::vector<std::string> leftOutFolders_;
  PhotoSet leftOut_;
  std::size_t era_ = 0;
};

}  // namespace huetrail
