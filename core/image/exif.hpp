#pragma once

#include <string>

#include "core/image/bytes.hpp"

namespace huetrail {

/// The few tags that matter here, from an EXIF block or from a whole TIFF or RAW file.
struct Exif {
  /// From 1 to 8, or 0 where none is given.
  int orientation = 0;
  /// As "2024-07-31T18:05:09", or empty.
  std::string taken;
  std::string camera;
  /// A camera that is set to Adobe RGB says so by a tag, and embeds no profile.
  bool adobeRgb = false;
  ByteView profile;
  /// Of the first image in the file.
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  /// Of the largest image that any tag speaks of.
  std::uint32_t longestSide = 0;
  bool hasSensorData = false;
  bool isDng = false;
  bool beginsWithRgb = false;
};

/// Never fails: what is missing or malformed stays unset.
Exif readExif(ByteView block);

/// When the picture was taken, in the form of `Exif::taken`, from an XMP packet.
std::string takenInXmp(ByteView xmp);

}  // namespace huetrail
