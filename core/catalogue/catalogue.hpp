// Every photo's description, date and labels: all that a page is made from.
#pragma once

#include <map>
#include <span>
#include <unordered_map>

#include "core/describe/description.hpp"
#include "core/labels/dates.hpp"
#include "core/lattice/key_choice.hpp"

namespace huetrail {

struct GivenLabel {
  Label label;
  std::uint8_t membership = kFullMembership;
};

/// Of nested labels, only the innermost need be given.
using GivenLabels = std::vector<GivenLabel>;

/// What a photo's files say of it, besides its look.
struct Facts {
  std::optional<Date> date;
  /// Camera, town and so on, and a folder for each copy: "folder:" for a loose file.
  GivenLabels labels;
};

class Catalogue {
 public:
  /// Adds the label, and those that it is nested in, if they are new.
  Label labelNamed(const std::string& name);

  /// The keys that these photos get if they are added next, in this order. Changes nothing.
  std::vector<Labels> chooseKeys(std::span<const Description> descriptions, const KeySettings& settings);
  void reserve(std::size_t photos);
  PhotoIndex add(const Description& description, Labels key, Facts facts);
  /// The other photos keep their indices and their keys.
  void remove(PhotoIndex photo);
  /// Forgets all photos and labels, so that indices start again from 0.
  void clear();

  void setFacts(PhotoIndex photo, const Facts& facts);
  /// Replaces the photo's labels of one family.
  void setLabels(PhotoIndex photo, const Family& family, const GivenLabels& labels);
  /// The photo lacks these labels, and those nested in them, whatever it is given.
  void setTakenOff(PhotoIndex photo, Labels labels);
  /// Gives a list's label to these photos alone, and keeps their order.
  void setList(Label label, std::vector<PhotoIndex> photos);
  void redescribe(PhotoIndex photo, const Description& description, Labels key);
  /// Gives every photo the key that it would get if all were filed again, in the same order.
  void rekey(const KeySettings& settings);
  /// Hides the photos that lie only in or under these folders.
  void leaveOut(std::vector<std::string> folders);

  [[nodiscard]] const Context& context() const { return context_; }
  /// Rises with every change.
  [[nodiscard]] std::size_t revision() const { return revision_; }
  /// Changes when indices come to mean other photos.
  [[nodiscard]] std::size_t era() const { return era_; }
  /// Changes when a photo gets another description.
  [[nodiscard]] std::size_t redescriptions() const { return redescriptions_; }

  [[nodiscard]] PhotoSet visible() const { return context_.photos() - leftOut_; }
  /// Whether it names a left-out folder, or one under it.
  [[nodiscard]] bool isLeftOut(Label label) const;
  /// The photos that still wait for the labels of a family that comes later.
  [[nodiscard]] PhotoSet awaiting(const Family& family) const;
  [[nodiscard]] std::span<const PhotoIndex> list(Label label) const;

  [[nodiscard]] const Description& description(PhotoIndex photo) const { return descriptions_[photo]; }
  [[nodiscard]] std::span<const Label> key(PhotoIndex photo) const { return context_.key(photo); }
  [[nodiscard]] const std::optional<Date>& date(PhotoIndex photo) const { return dates_[photo]; }
  /// When it was taken, if that is known to the second.
  [[nodiscard]] std::optional<std::chrono::local_seconds> moment(PhotoIndex photo) const;
  /// From 0 to kFullMembership. A label has the highest of those nested in it.
  [[nodiscard]] int membership(PhotoIndex photo, Label label) const;

 private:
  const Labels& dateLabels(const std::optional<Date>& date);
  [[nodiscard]] bool isTakenOff(PhotoIndex photo, Label label) const;
  [[nodiscard]] bool liesOnlyInLeftOut(PhotoIndex photo) const;
  void file(PhotoIndex photo, Labels key);
  void refile(PhotoIndex photo);

  Context context_ = Context::withLookLabels();
  std::vector<Description> descriptions_;
  std::vector<std::optional<Date>> dates_;
  std::vector<GivenLabels> given_;
  std::unordered_map<PhotoIndex, Labels> takenOff_;
  std::map<Label, std::vector<PhotoIndex>> lists_;
  std::map<const Family*, PhotoSet> labelled_;
  /// Naming a date's labels costs more than the rest of `add`.
  std::unordered_map<int, Labels> dateLabels_;
  std::vector<std::string> leftOutFolders_;
  PhotoSet leftOut_;
  std::size_t revision_ = 0;
  std::size_t era_ = 0;
  std::size_t redescriptions_ = 0;
};

}  // namespace huetrail
