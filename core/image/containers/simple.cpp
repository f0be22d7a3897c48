// JPEG, GIF, BMP and WebP.
#include <algorithm>

#include "core/image/containers/containers.hpp"
#include "core/image/jpeg/header.hpp"

namespace huetrail {
namespace {

using Offset = ByteView::Offset;

/// LZW packs at most about 2,700 pixels into a byte. A small frame may still lie on a larger screen.
constexpr std::int64_t kMaxGifPixelsInByte = 4096;
constexpr std::int64_t kFreeGifPixels = 4'000'000;

/// Phones keep megabytes of depth maps there. All that people write is in lists, unless it is short.
std::vector<std::uint8_t> joinedXmp(const std::vector<ByteView>& parts) {
  constexpr std::size_t kFewParts = 4;
  const auto hasList = [](ByteView part) { return part.find("<rdf:li") != ByteView::kNowhere; };
  std::vector<std::uint8_t> joined;
  if (parts.size() > kFewParts && std::ranges::none_of(parts, hasList)) return joined;
  for (const ByteView& part : parts) joined.insert(joined.end(), part.begin(), part.end());
  return joined;
}

}  // namespace

void readJpeg(ByteView file, Metadata& metadata) {
  jpeg::Header header = jpeg::readHeader(file);
  metadata.size = header.size;
  metadata.hasInks = header.components.size() == 4;
  metadata.profile = std::move(header.profile);
  metadata.decodesInCore = true;
  metadata.addExif(header.exif);
  metadata.addBlock(Block::Kind::kXmp, header.xmp);
  metadata.addBlock(Block::Kind::kXmp, metadata.keep(joinedXmp(header.extendedXmp)));
  metadata.addIptc(metadata.keep(std::move(header.photoshop)));
  jpeg::listCodedSegments(file, metadata.pictureData);
}

/// stb_image fills what is missing of a GIF or BMP with black, so these two check that all is there.
void readGif(ByteView file, Metadata& metadata) {
  metadata.size = checkedSize(file.littleEndian(6, 2), file.littleEndian(8, 2));
  metadata.decodesInCore = true;
  const auto paletteLength = [](std::uint8_t flags) { return (flags & 0x80) != 0 ? 6 << (flags & 7) : 0; };
  metadata.pictureData = {file.from(6, 4), file.from(13, paletteLength(file[10]))};
  bool hasFrame = false;
  for (Offset at = 13 + paletteLength(file[10]); file[at] == ',' || file[at] == '!';) {
    const Offset start = at;
    const bool isFrame = file[at] == ',';
    at += isFrame ? 11 + paletteLength(file[at + 9]) : 2;
    while (file[at] != 0) at += file[at] + 1;
    if (++at > file.size()) break;
    const ByteView block = file.from(start, at - start);
    hasFrame |= isFrame;
    if (isFrame || block.has("!\xF9")) metadata.pictureData.push_back(block);
    if (block.has("!\xFF\x0BXMP DataXMP")) metadata.addBlock(Block::Kind::kXmp, block.from(14));
  }
  const auto length = static_cast<std::int64_t>(file.size());
  if (!hasFrame || metadata.size.area() > kFreeGifPixels + kMaxGifPixelsInByte * length) throwCutOff();
}

void readBmp(ByteView file, Metadata& metadata) {
  const bool isOs2 = file.littleEndian(14, 4) == 12;
  const std::int64_t height =
      static_cast<std::int32_t>(isOs2 ? file.littleEndian(20, 2) : file.littleEndian(22, 4));
  const Size size = metadata.size = checkedSize(file.littleEndian(18, isOs2 ? 2 : 4), std::abs(height));
  const std::uint32_t compression = isOs2 ? 0 : file.littleEndian(30, 4);
  const bool isPlain = compression == 0 || compression == 3;
  metadata.decodesInCore = compression <= 3;
  const Offset rowBits = Offset{file.littleEndian(isOs2 ? 24 : 28, 2)} * size.width;
  const Offset length =
      isPlain ? (rowBits + 31) / 32 * 4 * (size.height - 1) + rowBits / 8 : file.littleEndian(34, 4);
  if (file.littleEndian(10, 4) + length > file.size()) throwCutOff();
  metadata.pictureData = {file};
}

void readWebp(ByteView file, Metadata& metadata) {
  const std::uint32_t lossless = file.littleEndian(21, 4);
  if (file.has("VP8X", 12))
    metadata.size = checkedSize(file.littleEndian(24, 3) + 1, file.littleEndian(27, 3) + 1);
  else if (file.has("VP8L", 12))
    metadata.size = checkedSize((lossless & 0x3FFF) + 1, (lossless >> 14 & 0x3FFF) + 1);
  else
    metadata.size = checkedSize(file.littleEndian(26, 2) & 0x3FFF, file.littleEndian(28, 2) & 0x3FFF);
  const Offset end = Offset{file.littleEndian(4, 4)} + 8;
  if (end > file.size() + 1) throwCutOff();
  for (Offset at = 12; at + 8 <= end;) {
    const std::string_view type = file.from(at, 4).text();
    const ByteView chunk = file.from(at + 8, file.littleEndian(at + 4, 4));
    if (type == "EXIF") metadata.addExif(metadata.exif = chunk);
    if (type == "ICCP") metadata.profile.assign(chunk.begin(), chunk.end());
    if (type.starts_with("XMP")) metadata.addBlock(Block::Kind::kXmp, chunk);
    if (type == "VP8 " || type == "VP8L" || type == "ALPH" || type == "ANMF")
      metadata.pictureData.push_back(chunk);
    at += 8 + chunk.size() + chunk.size() % 2;
  }
}

}  // namespace huetrail
