// Near copies and bursts, each shown as one tile.
#pragma once

#include <span>
#include <vector>

#include "core/lattice/photo_set.hpp"

namespace huetrail {

class Stacks {
 public:
  /// The photo's whole stack, the keeper first. Empty for a photo that stands alone.
  [[nodiscard]] std::span<const PhotoIndex> members(PhotoIndex photo) const;
  /// How many of `among` the tile of this photo stands for: 1 if it stands alone.
  [[nodiscard]] std::size_t countIn(PhotoIndex photo, const PhotoSet& among) const;
  /// One photo for each tile: of a stack's members in `among`, the one most worth keeping or, given a
  /// belief, the likeliest.
  [[nodiscard]] PhotoSet covers(PhotoSet among, std::span<const float> belief = {}) const;
  /// The photos, and all the members of their stacks.
  [[nodiscard]] PhotoSet withMembers(PhotoSet photos) const;
};

}  // namespace huetrail
