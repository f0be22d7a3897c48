// Which colours a photo has, wherever they lie. People often pick by this rather than by layout.
#pragma once

#include <span>

#include "core/describe/vocabulary.hpp"

namespace huetrail {

/// For each colour term, the root of its share of the photo, so that a small patch still counts.
using ColourMix = std::array<std::int16_t, kTermCount>;

ColourMix colourMixOf(const Memberships& memberships);

/// A pick among some tiles, by someone who goes by colours alone.
class PickByColours {
 public:
  /// The picked tile is among the tiles.
  PickByColours(const ColourMix& picked, std::span<const ColourMix> tiles);

  /// About how likely the pick is for a photo in mind: it weighs the picked tile against the average one.
  [[nodiscard]] float likelihood(const ColourMix& inMind) const;

 private:
  ColourMix picked_;
  ColourMix mean_{};
  /// The tiles' mean squared distance from their mean.
  float spread_ = 0;
  float tileCount_;
};

}  // namespace huetrail
