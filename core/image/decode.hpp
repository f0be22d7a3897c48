#pragma once

#include <vector>

#include "core/image/metadata.hpp"

namespace huetrail {

struct Decoded {
  /// As stored: neither turned upright nor converted to sRGB.
  Picture picture;
  /// Of a JPEG that was decoded at full size: the same picture as a file without any metadata.
  std::vector<std::uint8_t> bareJpeg;
};

/// Decodes a file whose metadata says `decodesInCore`. A JPEG comes at the smallest scale that leaves its
/// long side `leastSide` pixels and its short side enough to describe. Throws `ImageError`.
Decoded decode(ByteView file, const Metadata& metadata, int leastSide);

}  // namespace huetrail
