#include "core/image/facts.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "core/image/exif.hpp"
#include "core/image/jpeg/header.hpp"
#include "core/image/raw.hpp"
#include "core/image/stb.hpp"

namespace huetrail {
namespace {

using Offset = ByteView::Offset;
using namespace std::string_view_literals;

/// stb_image holds a PNG three times over, which beyond this does not fit WebAssembly's memory.
constexpr std::int64_t kMaxCorePngPixels = 100'000'000;
/// No sensor is wider, so a RAW file's tag that says more is wrong.
constexpr std::uint32_t kMaxSensorSide = 20'000;

void adopt(const Exif& exif, Facts& facts) {
  if (exif.orientation != 0) facts.orientation = exif.orientation;
  if (!exif.taken.empty()) facts.taken = exif.taken;
  if (!exif.camera.empty()) facts.camera = exif.camera;
  if (exif.adobeRgb) facts.space = kAdobeRgb;
}

void readJpeg(ByteView file, Facts& facts) {
  jpeg::Header header = jpeg::readHeader(file);
  facts.size = header.size;
  facts.hasInks = header.components.size() == 4;
  facts.exif = header.exif;
  facts.profile = std::move(header.profile);
  facts.taken = takenInXmp(header.xmp);
  facts.decodesInCore = true;
}

void readRaw(ByteView file, Facts& facts) {
  const Exif exif = rawExif(file);
  if (const std::vector<Preview> previews = rawPreviews(file); !previews.empty()) {
    facts.format = Format::kRaw;
    readJpeg(previews.front().jpeg, facts);
    adopt(readExif(std::exchange(facts.exif, {})), facts);
  } else if (exif.isDng && exif.beginsWithRgb) {
    // Android's only preview is the file's first page, which reads as any TIFF's does.
    facts.size = checkedSize(exif.width, exif.height);
  } else {
    throw ImageError("This RAW file holds no preview, or is cut off.");
  }
  adopt(exif, facts);
  // The photo has the preview's shape and the sensor's size.
  const double scale = static_cast<double>(exif.longestSide) / facts.size.longSide();
  if (scale > 1 && exif.longestSide <= kMaxSensorSide)
    facts.size = checkedSize(std::lround(facts.size.width * scale), std::lround(facts.size.height * scale));
}

void readTiff(ByteView file, Facts& facts) {
  const Exif exif = readExif(file);
  // Sony and Samsung begin a RAW file with a directory that names the camera and holds no image.
  if (exif.hasSensorData || (exif.width == 0 && !exif.camera.empty())) return readRaw(file, facts);
  facts.size = checkedSize(exif.width, exif.height);
  facts.profile.assign(exif.profile.begin(), exif.profile.end());
  adopt(exif, facts);
}

void readPng(ByteView file, Facts& facts) {
  // Apple's tools put a chunk of their own before the header.
  const Offset header = file.has("CgBI", 12) ? 32 : 16;
  facts.size = checkedSize(file.bigEndian(header, 4), file.bigEndian(header + 4, 4));
  facts.decodesInCore = facts.size.area() <= kMaxCorePngPixels;
  ByteView profile;
  for (Offset at = 8; !file.has("IEND", at + 4); at += Offset{file.bigEndian(at, 4)} + 12) {
    if (at + 8 > file.size()) throwCutOff();
    const ByteView chunk = file.from(at + 8, file.bigEndian(at, 4));
    if (file.has("eXIf", at + 4)) facts.exif = chunk;
    if (file.has("iCCP", at + 4)) profile = chunk.from(chunk.find("\0"sv) + 2);
    if (file.has("cICP", at + 4)) facts.space = {chunk[0], chunk[1]};
    if (file.has("iTXtXML:com.adobe.xmp", at + 4)) facts.taken = takenInXmp(chunk);
  }
  if (!profile.empty() && isSrgb(facts.space)) facts.profile = inflateProfile(profile);
}

/// stb_image fills what is missing of a GIF or BMP with black, so these two check that all is there.
void readGif(ByteView file, Facts& facts) {
  facts.size = checkedSize(file.littleEndian(6, 2), file.littleEndian(8, 2));
  facts.decodesInCore = true;
  const auto paletteLength = [](std::uint8_t flags) { return (flags & 0x80) != 0 ? 6 << (flags & 7) : 0; };
  Offset at = 13 + paletteLength(file[10]);
  for (bool isFrame = false; !isFrame; ++at) {
    isFrame = file[at] == ',';
    at += isFrame ? 11 + paletteLength(file[at + 9]) : 2;
    while (file[at] != 0) at += file[at] + 1;
    if (at >= file.size()) throwCutOff();
  }
}

void readBmp(ByteView file, Facts& facts) {
  const bool isOs2 = file.littleEndian(14, 4) == 12;
  const std::int64_t height =
      static_cast<std::int32_t>(isOs2 ? file.littleEndian(20, 2) : file.littleEndian(22, 4));
  facts.size = checkedSize(file.littleEndian(18, isOs2 ? 2 : 4), std::abs(height));
  const std::uint32_t compression = isOs2 ? 0 : file.littleEndian(30, 4);
  facts.decodesInCore = compression == 0 || compression == 3;
  const Offset rowBits = Offset{file.littleEndian(isOs2 ? 24 : 28, 2)} * facts.size.width;
  const Offset length = facts.decodesInCore ? (rowBits + 31) / 32 * 4 * (facts.size.height - 1) + rowBits / 8
                                            : file.littleEndian(34, 4);
  if (file.littleEndian(10, 4) + length > file.size()) throwCutOff();
}

void readWebp(ByteView file, Facts& facts) {
  const std::uint32_t lossless = file.littleEndian(21, 4);
  if (file.has("VP8X", 12))
    facts.size = checkedSize(file.littleEndian(24, 3) + 1, file.littleEndian(27, 3) + 1);
  else if (file.has("VP8L", 12))
    facts.size = checkedSize((lossless & 0x3FFF) + 1, (lossless >> 14 & 0x3FFF) + 1);
  else
    facts.size = checkedSize(file.littleEndian(26, 2) & 0x3FFF, file.littleEndian(28, 2) & 0x3FFF);
  const Offset end = Offset{file.littleEndian(4, 4)} + 8;
  if (end > file.size() + 1) throwCutOff();
  for (Offset at = 12; at + 8 <= end;) {
    const ByteView chunk = file.from(at + 8, file.littleEndian(at + 4, 4));
    if (file.has("EXIF", at)) facts.exif = chunk;
    if (file.has("ICCP", at)) facts.profile.assign(chunk.begin(), chunk.end());
    if (file.has("XMP ", at)) facts.taken = takenInXmp(chunk);
    at += 8 + chunk.size() + chunk.size() % 2;
  }
}

/// The codestream begins with its size, packed into bits.
Size jpegXlSize(ByteView codestream) {
  Offset at = 16;
  const auto bits = [&](int count) {
    std::uint32_t value = 0;
    for (int bit = 0; bit < count; ++bit, ++at) value |= (codestream[at / 8] >> at % 8 & 1U) << bit;
    return value;
  };
  const bool inEighths = bits(1) != 0;
  const auto side = [&] {
    return inEighths ? 8 * (bits(5) + 1) : bits(std::array{9, 13, 18, 30}[bits(2)]) + 1;
  };
  constexpr std::array<double, 8> kAspects{0, 1, 1.2, 4.0 / 3, 1.5, 16.0 / 9, 1.25, 2};
  const std::uint32_t height = side();
  const std::uint32_t aspect = bits(3);
  return checkedSize(aspect == 0 ? side() : static_cast<std::uint32_t>(height * kAspects[aspect]), height);
}

void readJpegXl(ByteView file, Facts& facts) {
  ByteView codestream = file.has("\xFF\x0A") ? file : ByteView{};
  for (Offset at = 0, length = 8; file.has("JXL ", 4) && at < file.size() && length >= 8; at += length) {
    length = file.bigEndian(at, 4);
    const ByteView box = file.from(at + (length == 1 ? 16 : 8));
    if (file.has("jxlc", at + 4)) codestream = box;
    if (file.has("jxlp", at + 4) && codestream.empty()) codestream = box.from(4);
    if (file.has("Exif", at + 4)) adopt(readExif(box.from(Offset{box.bigEndian(0, 4)} + 4)), facts);
  }
  if (codestream.empty()) throwCutOff();
  facts.size = jpegXlSize(codestream);
  // The codestream has its own orientation and colours, which its decoder applies.
  facts.orientation = 1;
  facts.space = {};
}

}  // namespace

Facts readFacts(ByteView file) {
  Facts facts;
  facts.format = formatOf(file);
  if (facts.format == Format::kJpeg) readJpeg(file, facts);
  if (facts.format == Format::kRaw) readRaw(file, facts);
  if (facts.format == Format::kTiff) readTiff(file, facts);
  if (facts.format == Format::kPng) readPng(file, facts);
  if (facts.format == Format::kGif) readGif(file, facts);
  if (facts.format == Format::kBmp) readBmp(file, facts);
  if (facts.format == Format::kWebp) readWebp(file, facts);
  if (facts.format == Format::kJpegXl) readJpegXl(file, facts);
  adopt(readExif(facts.exif), facts);
  return facts;
}

}  // namespace huetrail
