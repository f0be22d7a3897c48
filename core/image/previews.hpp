// Camera RAW files, read through the JPEG previews that they hold.
#pragma once

#include <vector>

#include "core/image/bytes.hpp"
#include "core/image/picture.hpp"

namespace huetrail {

struct Preview {
  /// From the preview's start to the end of the file.
  ByteView jpeg;
  Size size;
};

/// The largest preview, then the smaller ones of the same shape, so none is letterboxed.
std::vector<Preview> rawPreviews(ByteView file);

}  // namespace huetrail
