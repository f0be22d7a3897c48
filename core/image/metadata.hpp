#pragma once

#include <list>
#include <vector>

#include "core/image/colour_space.hpp"
#include "core/image/format.hpp"
#include "core/image/picture.hpp"

namespace huetrail {

/// Where dates, cameras, positions and keywords are written. Libraries outside the core read them.
struct Block {
  /// EXIF and IPTC come as a TIFF file. The last two are JPEG XL's boxes, still packed with Brotli.
  enum class Kind : std::uint8_t { kTags, kXmp, kPackedExif, kPackedXmp };
  Kind kind;
  ByteView bytes;
};

/// What a file says of its picture, without decoding it. Its views lie in the file or in `made`.
struct Metadata {
  Format format = Format::kOther;
  /// As stored, before orientation. Zero for HEIC and AVIF, which libheif measures.
  Size size;
  /// As in EXIF, from 1 to 8.
  int orientation = 1;
  /// The file turns its picture by its own means, which its decoder applies, so EXIF's orientation is void.
  bool turnsItself = false;
  /// An ICC profile, which counts before `space`.
  std::vector<std::uint8_t> profile;
  ColourSpace space;
  /// A JPEG in CMYK.
  bool hasInks = false;
  bool decodesInCore = false;
  /// The most trusted first.
  std::vector<Block> blocks;
  /// The EXIF block that a browser would find.
  ByteView exif;
  /// A DNG's preview in JPEG XL, if it has no larger one.
  ByteView jpegXlPreview;
  /// All that codes the picture, and nothing that an edit of metadata changes.
  std::vector<ByteView> pictureData;
  std::vector<std::uint32_t> pictureNumbers;
  std::list<std::vector<std::uint8_t>> made;

  Metadata() = default;
  Metadata(Metadata&&) = default;
  Metadata& operator=(Metadata&&) = default;

  ByteView keep(std::vector<std::uint8_t> bytes) { return made.emplace_back(std::move(bytes)); }
  bool takesBlocks() const;
  void addBlock(Block::Kind kind, ByteView bytes);
  /// Also takes its orientation and colour space.
  void addExif(ByteView block);
  /// The first that is given counts.
  void offerOrientation(int given);
  /// Bare records, or Photoshop's resources with the records among them.
  void addIptc(ByteView block);

 private:
  bool hasOrientation_ = false;
};

/// Throws `TooLarge` on the strength of the header alone, and `ImageError` if the file is evidently broken.
Metadata readMetadata(ByteView file);

}  // namespace huetrail
