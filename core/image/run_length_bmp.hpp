// The two packed kinds of BMP, which stb_image does not read.
#pragma once

#include "core/image/bytes.hpp"
#include "core/image/picture.hpp"

namespace huetrail {

bool isRunLengthBmp(ByteView file);

/// Pixels that the file passes over are transparent, as in browsers. Throws `ImageError`.
Picture decodeRunLengthBmp(ByteView file, Size size);

}  // namespace huetrail
