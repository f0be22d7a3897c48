// All that is taken from stb_image and stb_image_write.
#pragma once

#include <optional>
#include <vector>

#include "core/image/bytes.hpp"
#include "core/image/picture.hpp"

namespace huetrail {

/// A JPEG, PNG, BMP or the first frame of a GIF, at full size and as stored. Nothing if it is malformed,
/// or unpacks to far more than the size that it states.
std::optional<Picture> decodeWithStb(ByteView file, Size stated);

/// No byte of a zlib stream stands for more bytes than this.
inline constexpr std::uint64_t kMaxDeflateRatio = 1032;

/// Returns how much it wrote: nothing if the zlib stream is malformed or holds more than fits.
std::size_t inflate(ByteView stream, std::span<std::uint8_t> place);

/// It has the standard's tables (ITU-T T.81, annex K), scaled to a quality from 1 to 100.
std::vector<std::uint8_t> onePixelJpeg(int quality);

/// Without any metadata.
std::vector<std::uint8_t> encodePng(const Picture& picture);

}  // namespace huetrail
