// Parts linked photos into stacks. Links alone would join two shots through a small copy that is like both.
#pragma once

#include <span>
#include <vector>

#include "core/lattice/photo_set.hpp"
#include "core/likeness/likeness.hpp"

namespace huetrail {

struct Stack {
  /// At least two, the keeper first.
  std::vector<PhotoIndex> members;
  /// Otherwise each is a copy of the one most worth keeping.
  bool isBurst = false;
};

struct LinkedPhoto {
  PhotoIndex photo;
  const Likeness* likeness;
  /// Equal for the frames of one burst, and for no others.
  std::uint32_t burst;
};

std::vector<Stack> partIntoStacks(std::vector<LinkedPhoto> photos);

}  // namespace huetrail
