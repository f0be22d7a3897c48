// How likely each photo is to be the one sought, and which are close matches.
#pragma once

#include "core/likeness/stacks.hpp"
#include "core/rank/trail.hpp"

namespace huetrail {

class Catalogue;

class Ranker {
 public:
  /// It follows the catalogue by itself as photos are added, removed and cleared.
  explicit Ranker(const Catalogue& catalogue);

  /// To be called when a photo's description is replaced.
  void forget(PhotoIndex photo);

  /// Valid until the next call.
  const Belief& belief(const Trail& trail);
  /// The others are guesses. If the trail does not steer, all that were not refused.
  PhotoSet closeMatches(const Trail& trail, const PhotoSet& among);
  /// Whether any photo has a vector of the same model.
  bool understands(const Meaning& meaning);
  /// Those without a vector.
  PhotoSet unread(const PhotoSet& among);

  /// Brought up to date. Valid until the catalogue changes.
  const Stacks& stacks();
  [[nodiscard]] const Catalogue& catalogue() const;
};

}  // namespace huetrail
