// The segments of a JPEG file (ITU-T T.81, annex B) up to its first scan.
#pragma once

#include <vector>

#include "core/image/bytes.hpp"
#include "core/image/picture.hpp"

namespace huetrail::jpeg {

enum Marker : std::uint8_t {
  kNoMarker = 0,
  kBaselineFrame = 0xC0,
  kProgressiveFrame = 0xC2,
  kHuffmanTables = 0xC4,
  kFirstRestart = 0xD0,
  kLastRestart = 0xD7,
  kStartOfImage = 0xD8,
  kEndOfImage = 0xD9,
  kStartOfScan = 0xDA,
  kQuantisationTables = 0xDB,
  kRestartInterval = 0xDD,
  kApp0 = 0xE0,
  kApp1 = 0xE1,
  kApp2 = 0xE2,
  kApp13 = 0xED,
  kApp14 = 0xEE,
};

struct Segment {
  /// `kNoMarker` at the end of the file.
  std::uint8_t marker = kNoMarker;
  /// With its marker and length.
  ByteView whole;

  ByteView body() const { return whole.from(4); }
};

/// Takes the next segment off the front of `rest`, passing over any stray bytes before it.
Segment takeSegment(ByteView& rest);

struct Component {
  std::uint8_t id;
  /// Its blocks in each coding unit.
  int across;
  int down;
  int quantisationTable;
};

enum class ColourModel : std::uint8_t { kGrey, kYcc, kRgb, kCmyk, kYcck };

struct Header {
  Size size;
  bool progressive = false;
  std::vector<Component> components;
  ColourModel model = ColourModel::kYcc;
  /// The frame's whole segment.
  ByteView frame;
  ByteView exif;
  ByteView xmp;
  /// What did not fit in one segment, in the order of its parts.
  std::vector<ByteView> extendedXmp;
  /// Photoshop's resources, which hold IPTC.
  std::vector<std::uint8_t> photoshop;
  std::vector<std::uint8_t> profile;
};

/// Throws `ImageError`, naming the kind of JPEG if it is one that the core does not read.
Header readHeader(ByteView file);

/// Appends the tables, the frame and the scans of the file's first picture.
void listCodedSegments(ByteView file, std::vector<ByteView>& segments);

/// Zero unless these bytes begin, without any fault, an ordinary colour JPEG. Never throws.
Size colourPictureSize(ByteView bytes);

}  // namespace huetrail::jpeg
