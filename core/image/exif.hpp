#pragma once

#include "core/image/tiff/directory.hpp"

namespace huetrail {

/// The tags that decoding needs.
struct Exif {
  /// From 1 to 8, or 0 where none is given.
  int orientation = 0;
  /// A camera that is set to Adobe RGB says so by a tag, and embeds no profile.
  bool adobeRgb = false;
};

/// Never fails: what is missing or malformed stays unset.
Exif readExif(ByteView block);

}  // namespace huetrail
