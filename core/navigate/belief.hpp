// How likely each photo is to be the one sought, given all that the user has said: Bayes' rule over
// the picks, after Cox et al.'s PicHunter.
#pragma once

#include <list>

#include "core/navigate/catalogue.hpp"
#include "core/navigate/painting.hpp"

namespace huetrail {

using Photos = std::vector<PhotoIndex>;

/// A pick among the tiles that were on screen or, without one, "None of these".
struct Choice {
  std::optional<PhotoIndex> picked;
  Photos shown;

  bool operator==(const Choice&) const = default;
};

struct Trail {
  std::vector<Choice> choices;
  Painting painting;
  std::optional<Signature> example;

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

  Belief belief(const Trail& trail);

 private:
  const Belief& evidence(const Choice& choice);

  const Catalogue* catalogue_;
  /// The most recently used first.
  std::list<std::pair<Choice, Belief>> remembered_;
  std::size_t era_ = 0;
};

}  // namespace huetrail
