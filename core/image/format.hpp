#pragma once

#include <string_view>

#include "core/image/bytes.hpp"

namespace huetrail {

enum class Format : std::uint8_t {
  kOther,
  kVideo,
  kJpeg,
  kPng,
  kGif,
  kBmp,
  kWebp,
  kAvif,
  kHeic,
  kTiff,
  kRaw,
  kJpegXl,
  kJpeg2000,
  kBigTiff,
  kPhotoshop,
};

/// Told by the first few hundred bytes. Most RAW files pass for TIFF until `readMetadata` looks further.
Format formatOf(ByteView file);

/// As users know it: "JPEG XL".
std::string_view nameOf(Format format);

}  // namespace huetrail
