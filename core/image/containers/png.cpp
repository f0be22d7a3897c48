#include <charconv>

#include "core/image/containers/containers.hpp"
#include "core/image/stb.hpp"

namespace huetrail {
namespace {

using Offset = ByteView::Offset;
using namespace std::string_view_literals;

/// stb_image holds a PNG three times over, which beyond this does not fit WebAssembly's memory.
constexpr std::int64_t kMaxCorePixels = 100'000'000;
constexpr std::size_t kMaxUnpackedLength = 4 << 20;
constexpr auto kRawProfile = "Raw profile type "sv;

/// Empty if the stream is malformed or holds more than any profile or text does.
std::vector<std::uint8_t> inflated(ByteView stream) {
  const auto buffer = std::make_unique_for_overwrite<std::uint8_t[]>(kMaxUnpackedLength);
  return {buffer.get(), buffer.get() + inflate(stream, {buffer.get(), kMaxUnpackedLength})};
}

/// ImageMagick, GIMP and digiKam write a line of name, a line of length, and lines of hex digits.
std::vector<std::uint8_t> fromRawProfile(ByteView text) {
  const std::string_view digits = text.from(text.find("\n", text.find("\n", 1) + 1)).text();
  std::vector<std::uint8_t> bytes;
  for (std::size_t at = 0; at + 2 <= digits.size(); ++at) {
    std::uint8_t byte = 0;
    if (std::from_chars(&digits[at], &digits[at] + 2, byte, 16).ec != std::errc{}) continue;
    bytes.push_back(byte);
    ++at;
  }
  return bytes;
}

void readText(std::string_view type, ByteView chunk, Metadata& metadata) {
  const std::string_view keyword = chunk.from(0, chunk.find("\0"sv)).text();
  if (!(keyword == "XML:com.adobe.xmp" || keyword.starts_with(kRawProfile)) || !metadata.takesBlocks())
    return;
  ByteView text = chunk.from(keyword.size() + 1);
  const bool isPacked = type == "zTXt" || (type == "iTXt" && text[0] != 0);
  if (type == "zTXt") text = text.from(1);
  // After two flags come a language and a translated keyword.
  if (type == "iTXt") text = text.from(text.find("\0"sv, text.find("\0"sv, 2) + 1) + 1);
  if (isPacked) text = metadata.keep(inflated(text));
  if (!keyword.starts_with(kRawProfile)) return metadata.addBlock(Block::Kind::kXmp, text);
  const std::string_view name = keyword.substr(kRawProfile.size());
  const ByteView block = metadata.keep(fromRawProfile(text));
  if (name == "xmp") metadata.addBlock(Block::Kind::kXmp, block);
  if (name == "exif" || name == "APP1") metadata.addExif(block);
  if (name == "iptc" || name == "8bim") metadata.addIptc(block);
}

}  // namespace

void readPng(ByteView file, Metadata& metadata) {
  // Apple's tools put a chunk of their own before the header.
  const Offset header = file.has("CgBI", 12) ? 32 : 16;
  metadata.size = checkedSize(file.bigEndian(header, 4), file.bigEndian(header + 4, 4));
  metadata.decodesInCore = metadata.size.area() <= kMaxCorePixels;
  ByteView profile;
  Offset packedLength = 0;
  for (Offset at = 8; !file.has("IEND", at + 4); at += Offset{file.bigEndian(at, 4)} + 12) {
    if (at + 8 > file.size()) throwCutOff();
    const std::string_view type = file.from(at + 4, 4).text();
    const ByteView chunk = file.from(at + 8, file.bigEndian(at, 4));
    if (type == "eXIf") metadata.addExif(metadata.exif = chunk);
    if (type == "iCCP") profile = chunk.from(chunk.find("\0"sv) + 2);
    if (type == "cICP") metadata.space = {chunk[0], chunk[1]};
    if (type == "tEXt" || type == "zTXt" || type == "iTXt") readText(type, chunk, metadata);
    if (type == "IDAT") packedLength += chunk.size();
    if (type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT" || type == "fdAT")
      metadata.pictureData.push_back(chunk);
  }
  const std::uint8_t colourType = file[header + 9];
  const int samples = (colourType == 2 || colourType == 6 ? 3 : 1) + (colourType >= 4 ? 1 : 0);
  if (static_cast<Offset>(metadata.size.area()) * samples * file[header + 8] / 8 >
      packedLength * kMaxDeflateRatio)
    throwCutOff();
  if (!profile.empty() && (isSrgb(metadata.space) || metadata.space.primaries == kAdobeRgb.primaries))
    metadata.profile = inflated(profile);
}

}  // namespace huetrail
