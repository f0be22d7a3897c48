// The directories of tags that TIFF, EXIF and most RAW files are made of.
#pragma once

#include <vector>

#include "core/image/bytes.hpp"

namespace huetrail::tiff {

enum Tag : std::uint16_t {
  kInteroperabilityIndex = 1,
  kSubfileType = 254,
  kWidth = 256,
  kHeight = 257,
  kBits = 258,
  kCompression = 259,
  kPhotometric = 262,
  kFillOrder = 266,
  kMake = 271,
  kModel = 272,
  kStripOffsets = 273,
  kOrientation = 274,
  kSamples = 277,
  kRowsPerStrip = 278,
  kStripLengths = 279,
  kPlanar = 284,
  kFaxOptions = 292,
  kPredictor = 317,
  kColourMap = 320,
  kTileWidth = 322,
  kTileHeight = 323,
  kTileOffsets = 324,
  kTileLengths = 325,
  kSubDirectories = 330,
  kExtraSamples = 338,
  kSampleFormat = 339,
  kJpegTables = 347,
  kXmp = 700,
  kCfaPattern = 33422,
  kIptc = 33723,
  kPhotoshop = 34377,
  kExifDirectory = 34665,
  kProfile = 34675,
  kGpsDirectory = 34853,
  kDateTimeOriginal = 36867,
  kColourSpace = 40961,
  kPixelWidth = 40962,
  kPixelHeight = 40963,
  kInteroperabilityDirectory = 40965,
  kDngVersion = 50706,
  kDefaultCropSize = 50720,
};

enum Type : std::uint8_t { kText = 2, kLong = 4, kRational = 5, kBytes = 7 };

enum Photometric : std::uint16_t {
  kWhiteIsZero = 0,
  kBlackIsZero = 1,
  kRgb = 2,
  kPalette = 3,
  kInks = 5,
  kYcc = 6,
  kColourFilterArray = 32803,
  kLinearRaw = 34892,
};

/// A tag's values, as far as the file holds them.
struct Field {
  ByteView bytes;
  std::uint32_t type = 0;
  bool isBigEndian = false;
  /// The tag claims more values than the file holds.
  bool isCutOff = false;

  std::size_t count() const;
  /// A fraction is rounded down.
  std::uint32_t operator[](std::size_t index) const;
};

class Directory {
 public:
  /// Empty at 0 and beyond the file.
  Directory(ByteView file, ByteView::Offset at);
  static Directory first(ByteView file);

  Directory next() const;
  Directory child(Tag pointer) const { return {file_, number(pointer)}; }
  bool empty() const { return entries_.empty(); }
  bool has(std::uint16_t tag) const { return !field(tag).bytes.empty(); }
  Field field(std::uint16_t tag) const;
  std::uint32_t number(std::uint16_t tag, std::uint32_t absent = 0) const;
  bool isReduced() const { return (number(kSubfileType) & 1) != 0; }
  /// Its strips or tiles, as far as the file holds them.
  std::vector<ByteView> pieces() const;

 private:
  std::uint32_t read(ByteView bytes, ByteView::Offset at, int length) const;

  ByteView file_;
  ByteView entries_;
  std::uint32_t nextAt_ = 0;
};

/// The first pages, each followed by its subdirectories.
std::vector<Directory> imagesOf(ByteView file);

struct Entry {
  Tag tag;
  Type type;
  ByteView bytes;
};

/// A little-endian file of these tags. It begins with the bytes of `base`, so offsets into that stay true.
std::vector<std::uint8_t> fileOf(const std::vector<Entry>& entries, ByteView base = {});

}  // namespace huetrail::tiff
