// A photo's own colours, fine enough to tell one blue from another and to keep a small accent.
#pragma once

#include <vector>

#include "core/describe/colour_terms.hpp"
#include "core/describe/description.hpp"

namespace huetrail {

/// CIELAB under D65.
struct Lab {
  float lightness = 0;
  float greenRed = 0;
  float blueYellow = 0;
};

Lab labOf(Rgb colour);

inline constexpr std::size_t kSwatchCount = 32;
inline constexpr int kFullRoot = 127;
/// Stands beside the zones for all of them.
inline constexpr std::size_t kWholeFrame = kZoneCount;

/// One column for each swatch, as SIMD reads them. Its bytes are stored as they stand.
struct Swatches {
  std::array<std::int8_t, kSwatchCount> lightness{};
  std::array<std::int8_t, kSwatchCount> greenRed{};
  std::array<std::int8_t, kSwatchCount> blueYellow{};
  /// By zone: the root of each swatch's share, out of kFullRoot, so that small shares keep their precision.
  std::array<std::array<std::int8_t, kSwatchCount>, kZoneCount + 1> roots{};

  bool operator==(const Swatches&) const = default;
};

/// A pixel counts as far as it is opaque.
Swatches swatchesOf(const Sample& sample);

/// A coarser stand-in, with one swatch for each colour term.
Swatches swatchesOf(const Memberships& memberships);

struct MainColour {
  Rgb colour;
  float share;
};

/// Up to five that people would name, an accent included, the largest first. The shares sum to 1.
std::vector<MainColour> mainColours(const Swatches& swatches);

}  // namespace huetrail
