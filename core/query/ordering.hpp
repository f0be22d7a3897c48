// The order of an answer's tiles.
#pragma once

#include "core/query/answer.hpp"

namespace huetrail {

struct Tiling {
  /// Otherwise each photo is a tile.
  bool isStacked = true;
  bool withGuesses = true;
  std::size_t limit = std::numeric_limits<std::size_t>::max();
};

struct Tiles {
  /// Their covers, the close matches first. Any limit gives the start of one and the same order.
  Photos photos;
  /// Without the limit.
  std::size_t count = 0;
  std::size_t closeCount = 0;
};

Tiles tilesOf(const Answer& answer, const Tiling& tiling);

}  // namespace huetrail
