// A decoder's frame, made into a small sRGB picture without a canvas, so that every browser gives the same.
#pragma once

#include <array>

#include "core/image/colour_space.hpp"
#include "core/image/picture.hpp"

namespace huetrail {

/// Where the samples of one channel lie among a frame's bytes.
struct Plane {
  Size size;
  int offset = 0;
  /// In bytes: from a row to the next, and from a sample to the next.
  int stride = 0;
  int step = 1;
};

struct FrameLayout {
  /// Y, Cb and Cr; or red, green and blue. The last two are empty in a grey frame.
  std::array<Plane, 3> planes;
  /// Over 8, a sample is two bytes, the lower first.
  int bits = 8;
  /// As ITU-T H.273 numbers it, where 0 is for RGB.
  int matrix = 1;
  bool isFullRange = false;
  ColourSpace space;
};

/// Turned by an EXIF orientation, and brought to `size`. Throws an ImageError if a plane lies outside the
/// bytes.
Picture pictureOfFrame(std::span<const std::uint8_t> bytes, const FrameLayout& layout, int orientation,
                       Size size);

}  // namespace huetrail
