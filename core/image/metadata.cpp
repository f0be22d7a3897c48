#include "core/image/metadata.hpp"

#include "core/image/containers/containers.hpp"
#include "core/image/exif.hpp"

namespace huetrail {
namespace {

using namespace std::string_view_literals;

/// More than any program writes. It bounds the work on a file that is full of them.
constexpr std::size_t kMaxBlocks = 12;
constexpr std::size_t kMaxIptcLength = 1 << 18;

}  // namespace

bool Metadata::takesBlocks() const { return blocks.size() < kMaxBlocks && made.size() < 2 * kMaxBlocks; }

void Metadata::addBlock(Block::Kind kind, ByteView bytes) {
  if (!bytes.empty() && takesBlocks()) blocks.push_back({kind, bytes});
}

void Metadata::offerOrientation(int given) {
  if (given == 0 || turnsItself || hasOrientation_) return;
  orientation = given;
  hasOrientation_ = true;
}

void Metadata::addExif(ByteView block) {
  if (block.has("Exif\0"sv)) block = block.from(6);
  const Exif tags = readExif(block);
  offerOrientation(tags.orientation);
  if (tags.adobeRgb) space = kAdobeRgb;
  addBlock(Block::Kind::kTags, block);
}

void Metadata::addIptc(ByteView block) {
  if (!block.has("\x1C")) {
    // A resource is its type, a name padded to an even length, and its length.
    const ByteView resource = block.from(block.find("8BIM\x04\x04") + 6);
    const ByteView::Offset lengthAt = (resource[0] | 1) + 1;
    block = resource.from(lengthAt + 4, resource.bigEndian(lengthAt, 4));
  }
  if (block.empty() || !takesBlocks()) return;
  addBlock(Block::Kind::kTags,
           keep(tiff::fileOf({{tiff::kIptc, tiff::kBytes, block.from(0, kMaxIptcLength)}})));
}

Metadata readMetadata(ByteView file) {
  Metadata metadata;
  const Format format = metadata.format = formatOf(file);
  if (format == Format::kJpeg) readJpeg(file, metadata);
  if (format == Format::kRaw) readRaw(file, metadata);
  if (format == Format::kTiff) readTiff(file, metadata);
  if (format == Format::kPng) readPng(file, metadata);
  if (format == Format::kGif) readGif(file, metadata);
  if (format == Format::kBmp) readBmp(file, metadata);
  if (format == Format::kWebp) readWebp(file, metadata);
  if (format == Format::kJpegXl) readJpegXl(file, metadata);
  if (format == Format::kHeic || format == Format::kAvif) readHeif(file, metadata);
  return metadata;
}

}  // namespace huetrail
