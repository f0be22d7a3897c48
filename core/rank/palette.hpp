// How well a photo's colours fit a palette.
#pragma once

#include "core/likeness/swatches.hpp"
#include "core/rank/trail.hpp"

namespace huetrail {

struct Fit {
  /// Over 0, and 1 for a photo with each colour in its share.
  float degree;
  /// Each colour is plainly there.
  bool isClose;
};

class PaletteJudge {
 public:
  explicit PaletteJudge(const Palette& palette);

  [[nodiscard]] Fit fitOf(const Swatches& swatches) const;

 private:
  struct Wanted {
    float lightness;
    float chroma;
    /// The direction of its hue in CIELAB.
    float greenRed;
    float blueYellow;
    /// What a unit of difference counts for.
    float lightnessWeight = 1;
    float chromaWeight = 1;
    float hueWeight = 1;
    std::size_t zone;
    float share;
    /// The share of its zone that the palette leaves open.
    float slack = 0;
    float nearnessGain = 0;
  };

  std::vector<Wanted> colours_;
};

}  // namespace huetrail
