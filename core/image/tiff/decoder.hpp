#pragma once

#include "core/image/picture.hpp"
#include "core/image/tiff/directory.hpp"

namespace huetrail::tiff {

/// Decodes a strip or tile at a time. Of a vast page it keeps every second or third pixel or fewer, while
/// that leaves the long side `leastSide`. Throws `ImageError`, before it takes memory that the file cannot
/// fill.
Picture decode(const Directory& page, int leastSide);

}  // namespace huetrail::tiff
