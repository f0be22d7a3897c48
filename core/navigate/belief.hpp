// How likely each photo is to be the one sought, given all that the user has said: Bayes' rule over
// the picks, after Cox et al.'s PicHunter.
#pragma once

#include <list>

#include "core/navigate/evidence.hpp"
#include "core/navigate/painting.hpp"

namespace huetrail {

struct Trail {
  std::vector<Choice> choices;
  Painting painting;
  std::optional<Signature> example;

  bool operator==(const Trail&) const = default;
  [[nodiscard]] std::optional<PhotoIndex> latestPick() const;
  /// Whether it says anything of what the photo does look like.
  [[nodiscard]] bool steers() const { return latestPick() || example || !isBlank(painting); }
  [[nodiscard]] PhotoSet seen() const;
};

/// By photo index: the logarithm of the photo's probability, but for a constant.
using Belief = std::vector<float>;

/// Remembers what recent choices say, so that a click costs one pass over the photos however long the trail.
class Believer {
 public:
  explicit Believer(const Catalogue& catalogue) : catalogue_(&catalogue) {}

  /// Valid until the next call.
  const Belief& belief(const Trail& trail);

 private:
  const Evidence& evidence(const Choice& choice);
  Belief fromChoices(std::span<const Choice> choices);

  const Catalogue* catalogue_;
  /// The most recently used first.
  std::list<std::pair<Choice, Evidence>> remembered_;
  std::vector<ColourMix> colourMixes_;
  Trail trail_;
  Belief belief_;
  std::size_t era_ = 0;
};

}  // namespace huetrail
