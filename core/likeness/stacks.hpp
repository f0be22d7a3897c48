// Near copies and bursts, each shown as one tile.
#pragma once

#include "core/likeness/linked.hpp"

namespace huetrail {

struct Stack {
  /// At least two, the keeper first.
  std::vector<PhotoIndex> members;
  /// Otherwise each is a copy of the one most worth keeping.
  bool isBurst = false;
};

class Stacks {
 public:
  /// Of the photos that are `present`. Of one stack's keepers, the last counts.
  Stacks(std::vector<Linked> linked, const PhotoSet& present, std::span<const PhotoIndex> keepers = {});

  [[nodiscard]] std::span<const Stack> all() const { return stacks_; }
  /// The photo's whole stack, the keeper first. Empty for a photo that stands alone.
  [[nodiscard]] std::span<const PhotoIndex> members(PhotoIndex photo) const;
  /// How many of `among` the tile of this photo stands for: 1 if it stands alone.
  [[nodiscard]] std::size_t countIn(PhotoIndex photo, const PhotoSet& among) const;
  /// One photo for each tile: of a stack's members in `among`, the one most worth keeping or, given a
  /// belief, the likeliest.
  [[nodiscard]] PhotoSet covers(PhotoSet among, std::span<const float> belief = {}) const;
  /// The photos, and all the members of their stacks.
  [[nodiscard]] PhotoSet withMembers(PhotoSet photos) const;

 private:
  /// Visits once each stack that has one of these photos.
  template <typename Visit>
  void forEachStack(PhotoSet photos, Visit visit) const;

  std::vector<Stack> stacks_;
  PhotoSet stacked_;
  std::vector<std::uint32_t> stackOf_;
};

}  // namespace huetrail
