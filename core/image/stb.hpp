// All that is taken from stb_image and stb_image_write.
#pragma once

#include <optional>
#include <vector>

#include "core/image/bytes.hpp"
#include "core/image/picture.hpp"

namespace huetrail {

/// A JPEG, PNG, BMP or the first frame of a GIF, at full size and as stored. Nothing if it is malformed.
std::optional<Picture> decodeWithStb(ByteView file);

/// Empty if the zlib stream is malformed or holds more than any profile does.
std::vector<std::uint8_t> inflateProfile(ByteView stream);

/// Neither holds any metadata. A JPEG ignores alpha; its quality runs from 1 to 100.
std::vector<std::uint8_t> encodeJpeg(const Picture& picture, int quality);
std::vector<std::uint8_t> encodePng(const Picture& picture);

}  // namespace huetrail
