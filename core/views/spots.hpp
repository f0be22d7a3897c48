// Where photos were taken, gathered into spots that a map can cluster quickly.
#pragma once

#include "core/catalogue/catalogue.hpp"

namespace huetrail {

struct Spot {
  /// The place in the list of its first photo, whose position and town it has.
  std::size_t first;
  std::size_t count;
};

struct Spots {
  std::vector<Spot> spots;
  /// Each photo's spot, or -1.
  std::vector<std::int32_t> spotOf;
};

Spots spotsOf(const Catalogue& catalogue, std::span<const PhotoIndex> photos);

}  // namespace huetrail
