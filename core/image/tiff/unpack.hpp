// The ways in which a TIFF's strips and tiles are packed. None writes beyond the place that it is given.
#pragma once

#include "core/image/tiff/directory.hpp"

namespace huetrail::tiff {

enum Compression : std::uint16_t {
  kUnpacked = 1,
  kFaxRows = 2,
  kFax3 = 3,
  kFax4 = 4,
  kLzw = 5,
  kJpeg = 7,
  kDeflate = 8,
  kPackBits = 32773,
  kOldDeflate = 32946,
};

/// Each returns how many bytes it wrote.
std::size_t unpackLzw(ByteView packed, std::span<std::uint8_t> place);
std::size_t unpackRuns(ByteView packed, std::span<std::uint8_t> place);

struct FaxKind {
  Compression compression;
  int width;
  /// Rows of group 3 may be coded by how they differ from the row above.
  bool refersUp;
  bool isLowBitFirst;
};

std::size_t unpackFax(ByteView packed, std::span<std::uint8_t> place, const FaxKind& kind);

}  // namespace huetrail::tiff
