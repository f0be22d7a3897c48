// Parts linked photos into stacks. Links alone would join two shots through a small copy that is like both.
#pragma once

#include <span>
#include <vector>

#include "core/likeness/likeness.hpp"
#include "core/likeness/stacks.hpp"

namespace huetrail {

struct LinkedPhoto {
  PhotoIndex photo;
  const Likeness* likeness;
  /// Equal for the frames of one burst, and for no others.
  std::uint32_t burst;
};

std::vector<Stack> partIntoStacks(std::vector<LinkedPhoto> photos);

}  // namespace huetrail
