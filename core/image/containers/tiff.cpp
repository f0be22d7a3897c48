#include "core/image/containers/containers.hpp"
#include "core/image/tiff/samples.hpp"

namespace huetrail {
namespace {

using namespace tiff;

/// Olympus and Panasonic have marks of their own in place of TIFF's, and their tags within this many bytes.
constexpr std::size_t kTagsLength = 1 << 20;
constexpr std::size_t kLongestColourMap = 768;

bool isRaw(ByteView file) {
  const auto first = Directory::first(file);
  // Sony and Samsung begin a RAW file with a directory that names the camera and holds no image.
  if (first.has(kDngVersion) || first.isReduced() ||
      (!first.has(kWidth) && (first.has(kMake) || first.has(kModel))))
    return true;
  return std::ranges::any_of(imagesOf(file), [](const Directory& image) {
    const std::uint32_t photometric = image.number(kPhotometric);
    return image.has(kCfaPattern) || photometric == kColourFilterArray || photometric == kLinearRaw;
  });
}

ByteView withTiffMark(ByteView file, Metadata& metadata) {
  if (file.littleEndian(2, 2) == '*' || file.bigEndian(2, 2) == '*' || file.size() < 4) return file;
  const ByteView head = file.from(0, kTagsLength);
  std::vector<std::uint8_t> copy(head.begin(), head.end());
  copy[2] = file.has("II") ? '*' : 0;
  copy[3] = file.has("II") ? 0 : '*';
  return metadata.keep(std::move(copy));
}

}  // namespace

ByteView::Offset addImage(const Directory& image, Metadata& metadata) {
  const std::vector<ByteView> pieces = image.pieces();
  if (pieces.empty()) return 0;
  // As numbers, since a program that rewrites the tags may give them another type or byte order.
  for (const Tag tag : {kWidth, kHeight, kBits, kPhotometric, kColourMap}) {
    const Field values = image.field(tag);
    for (std::size_t index = 0; index < std::min(values.count(), kLongestColourMap); ++index)
      metadata.pictureNumbers.push_back(values[index]);
  }
  ByteView::Offset length = 0;
  for (const ByteView piece : pieces) length += metadata.pictureData.emplace_back(piece).size();
  return length;
}

void readTiffTags(ByteView file, Metadata& metadata) {
  const auto first = Directory::first(file);
  if (first.empty()) return;
  metadata.addExif(withTiffMark(file, metadata));
  if (const Field xmp = first.field(kXmp); !xmp.isCutOff) metadata.addBlock(Block::Kind::kXmp, xmp.bytes);
  if (!first.has(kIptc)) metadata.addIptc(first.field(kPhotoshop).bytes);
  // Directories that share their data would make a small file a long job.
  ByteView::Offset total = 0;
  for (const Directory& image : imagesOf(file)) {
    if (!image.isReduced() && total <= file.size()) total += addImage(image, metadata);
  }
}

void readTiff(ByteView file, Metadata& metadata) {
  if (isRaw(file)) return readRaw(file, metadata);
  const auto page = Directory::first(file);
  metadata.size = checkedSize(page.number(kWidth), page.number(kHeight));
  metadata.profile = profileOfDecoded(page);
  metadata.decodesInCore = true;
  readTiffTags(file, metadata);
}

}  // namespace huetrail
