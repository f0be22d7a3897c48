#include "core/image/decode.hpp"

#include "core/image/jpeg/decoder.hpp"
#include "core/image/previews.hpp"
#include "core/image/run_length_bmp.hpp"
#include "core/image/stb.hpp"
#include "core/image/tiff/decoder.hpp"

namespace huetrail {
namespace {

/// With fewer pixels across, a JPEG's half-resolution colour is coarser than the sample that is described.
constexpr int kLeastShortSide = 160;

int eighthsFor(Size size, int leastSide) {
  int eighths = 1;
  while (eighths < 8 &&
         (size.longSide() * eighths / 8 < leastSide || size.shortSide() * eighths / 8 < kLeastShortSide))
    eighths *= 2;
  return eighths;
}

Decoded decodeJpeg(ByteView file, int leastSide) {
  const jpeg::Header header = jpeg::readHeader(file);
  const int eighths = eighthsFor(header.size, leastSide);
  // stb_image would turn inks into RGB before a profile could be applied.
  if (eighths == 8 && header.components.size() < 4) {
    std::vector<std::uint8_t> bare = jpeg::bareFile(file, header);
    if (auto picture = decodeWithStb(bare, header.size)) return {std::move(*picture), std::move(bare)};
  }
  return {jpeg::decodeScaled(file, header, eighths), {}};
}

ByteView smallestPreview(ByteView file, int leastSide) {
  std::vector<Preview> previews = rawPreviews(file);
  if (previews.empty()) throwCutOff();
  while (previews.size() > 1 && previews.back().size.longSide() < leastSide) previews.pop_back();
  return previews.back().jpeg;
}

}  // namespace

Decoded decode(ByteView file, const Metadata& metadata, int leastSide) {
  const Format format = metadata.format;
  if (format == Format::kTiff) return {tiff::decode(tiff::Directory::first(file), leastSide), {}};
  if (format == Format::kBmp && isRunLengthBmp(file)) return {decodeRunLengthBmp(file, metadata.size), {}};
  if (format == Format::kJpeg) return decodeJpeg(file, leastSide);
  if (format == Format::kRaw) return decodeJpeg(smallestPreview(file, leastSide), leastSide);
  if (auto picture = decodeWithStb(file, metadata.size)) return {std::move(*picture), {}};
  throwCutOff();
}

}  // namespace huetrail
