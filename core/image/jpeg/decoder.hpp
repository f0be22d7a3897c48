// A decoder for baseline and progressive JPEG that computes only the pixels of a smaller picture.
// At one eighth a pixel is its block's mean, so all the other coefficients are merely stepped over.
#pragma once

#include "core/image/jpeg/header.hpp"

namespace huetrail::jpeg {

/// The picture at `eighths` / 8 of its size, for 1, 2, 4 or 8. Throws `ImageError` if it is not all there.
Picture decodeScaled(ByteView file, const Header& header, int eighths);

/// The same coded picture as a well-formed file, with no metadata and nothing appended. Throws likewise.
std::vector<std::uint8_t> bareFile(ByteView file, const Header& header);

}  // namespace huetrail::jpeg
