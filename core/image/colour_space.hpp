// Colour spaces that files name by a code. An embedded ICC profile is applied by Little CMS, outside the
// core.
#pragma once

#include <cstdint>
#include <span>

namespace huetrail {

/// Code points of ITU-T H.273, as HEIC, AVIF and PNG give them. Those not known here count as sRGB's.
struct ColourSpace {
  int primaries = 1;
  int transfer = 13;
};

/// H.273 has no code for these primaries, so they take one beyond its range.
inline constexpr ColourSpace kAdobeRgb{.primaries = 256, .transfer = 4};

bool isSrgb(ColourSpace space);

/// Converts RGBA pixels in place. Colours beyond sRGB are clipped, and HDR highlights are rolled off.
void convertToSrgb(std::span<std::uint8_t> pixels, ColourSpace space);

/// Turns inks into opaque RGBA in place, as browsers do when there is no profile.
void convertInksToSrgb(std::span<std::uint8_t> pixels);

}  // namespace huetrail
