// The membership functions of the 32 colour terms (section 3.2): trapezoids on hue, saturation and
// value, joined by the product, so that a colour's degrees sum to 1.
#pragma once

#include <array>

#include "core/describe/partition.hpp"
#include "core/describe/vocabulary.hpp"

namespace huetrail {

/// In degrees, from red to orange and so on round the wheel, back to red.
inline constexpr std::array<Ramp, kHueCount> kHueRamps{
    {{10, 20}, {40, 50}, {62, 78}, {155, 170}, {190, 205}, {250, 270}, {325, 345}}};
inline constexpr Ramp kBlackToLit{0.12F, 0.25F};
inline constexpr Ramp kGreyToColoured{0.10F, 0.22F};
inline constexpr Ramp kDullToVivid{0.45F, 0.65F};
inline constexpr Ramp kDarkToBright{0.5F, 0.7F};
/// Dark grey, bright grey, white.
inline constexpr std::array<Ramp, 2> kGreyRamps{{{0.42F, 0.58F}, {0.78F, 0.9F}}};

struct Rgb {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
};

/// A colour that belongs wholly to the term, for swatches.
Rgb typicalColour(std::size_t term);

}  // namespace huetrail
