#pragma once

#include <string>
#include <vector>

#include "core/image/colour_space.hpp"
#include "core/image/format.hpp"
#include "core/image/picture.hpp"

namespace huetrail {

/// What a file says of its picture, without decoding it.
struct Facts {
  Format format = Format::kOther;
  /// As stored, before orientation. Zero for HEIC and AVIF, whose container libheif reads.
  Size size;
  /// As in EXIF, from 1 to 8.
  int orientation = 1;
  std::string taken;
  std::string camera;
  /// An ICC profile, which counts before `space`.
  std::vector<std::uint8_t> profile;
  ColourSpace space;
  /// A JPEG in CMYK.
  bool hasInks = false;
  /// Where the EXIF block lies within the file.
  ByteView exif;
  /// Whether stb_image or the core's own JPEG decoder reads it.
  bool decodesInCore = false;
};

/// Throws `TooLarge` on the strength of the header alone, and `ImageError` if the file is evidently broken.
Facts readFacts(ByteView file);

}  // namespace huetrail
