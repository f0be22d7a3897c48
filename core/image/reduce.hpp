#pragma once

#include "core/image/picture.hpp"

namespace huetrail {

/// The size after an EXIF orientation is applied; also the size before, given the one after.
Size turned(Size size, int orientation);

/// The same shape with no side over `maxSide` and none under 1. Never larger than `size`.
Size fitWithin(Size size, int maxSide);

/// The picture turned upright and brought to `size`. Each new pixel is the mean of the area that it covers,
/// in which a pixel counts as much as it is opaque.
Picture reduce(const Picture& picture, int orientation, Size size);

}  // namespace huetrail
