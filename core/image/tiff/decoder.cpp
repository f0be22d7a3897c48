#include "core/image/tiff/decoder.hpp"

#include <cstring>

#include "core/image/jpeg/decoder.hpp"
#include "core/image/jpeg/plane.hpp"
#include "core/image/stb.hpp"
#include "core/image/tiff/samples.hpp"
#include "core/image/tiff/unpack.hpp"

namespace huetrail::tiff {
namespace {

using jpeg::divideUp;
using Length = std::uint64_t;

constexpr std::int64_t kMaxKeptPixels = 25'000'000;
constexpr Length kMaxPieceLength = Length{1} << 30;
/// Tiles are square and of up to 1024 pixels or so, however small the page.
constexpr std::int64_t kMaxPaddingPixels = 16'000'000;

/// One strip or tile: its bytes, and the part of the page that it holds.
struct Piece {
  ByteView packed;
  int plane;
  int left;
  int top;
  Size visible;
};

/// The pieces of a page, and the picture that they are copied into.
class Layout {
 public:
  Size size;
  /// Of a whole strip or tile.
  Size unit;
  std::vector<Piece> pieces;

  Layout(const Directory& page, int planeCount, int leastSide)
      : size(checkedSize(page.number(kWidth), page.number(kHeight))) {
    for (const Tag tag :
         {kWidth, kHeight, kBits, kCompression, kPhotometric, kSamples, kRowsPerStrip, kPlanar, kPredictor,
          kColourMap, kExtraSamples, kSampleFormat, kJpegTables, kStripOffsets, kStripLengths, kTileWidth,
          kTileHeight, kTileOffsets, kTileLengths}) {
      if (page.field(tag).isCutOff) throwCutOff();
    }
    const std::uint32_t rows = std::min<std::uint32_t>(page.number(kRowsPerStrip), size.height);
    unit = page.has(kTileWidth) ? checkedSize(page.number(kTileWidth), page.number(kTileHeight))
                                : checkedSize(size.width, rows == 0 ? size.height : rows);
    const Size grid{divideUp(size.width, unit.width), divideUp(size.height, unit.height)};
    const std::vector<ByteView> packed = page.pieces();
    if (packed.size() < static_cast<Length>(grid.area()) * planeCount ||
        grid.area() * unit.area() > 4 * size.area() + kMaxPaddingPixels)
      throwCutOff();
    for (int plane = 0; plane < planeCount; ++plane) {
      for (int top = 0; top < size.height; top += unit.height) {
        for (int left = 0; left < size.width; left += unit.width) {
          const Size visible{std::min(unit.width, size.width - left),
                             std::min(unit.height, size.height - top)};
          pieces.push_back({packed[pieces.size()], plane, left, top, visible});
        }
      }
    }
    while (size.area() / step_ / step_ > kMaxKeptPixels && size.longSide() / (step_ + 1) >= leastSide)
      ++step_;
  }

  Picture emptyPicture(Channels channels) const {
    return {{divideUp(size.width, step_), divideUp(size.height, step_)}, channels};
  }

  /// Calls `copy(y, x, step, pixels)` for each row of the piece that is kept, with its first kept column.
  template <typename Copy>
  void forEachKeptRow(const Piece& piece, Picture& picture, Copy copy) const {
    const int first = divideUp(piece.left, step_);
    const std::size_t count = divideUp(piece.left + piece.visible.width, step_) - first;
    for (int row = divideUp(piece.top, step_); row * step_ < piece.top + piece.visible.height; ++row)
      copy(row * step_ - piece.top, first * step_ - piece.left, step_,
           std::span{picture.row(row) + 4 * first, 4 * count});
  }

 private:
  int step_ = 1;
};

/// The most bytes that one packed byte can stand for.
Length bestRatio(std::uint32_t compression, Length rowLength) {
  if (compression == kUnpacked) return 1;
  if (compression == kPackBits) return 64;
  if (compression == kLzw) return 2731;
  if (compression == kDeflate || compression == kOldDeflate) return kMaxDeflateRatio;
  if (compression >= kFaxRows && compression <= kFax4) return 8 * rowLength;
  throwUnreadKind("compression " + std::to_string(compression));
}

std::size_t unpack(const Directory& page, int width, ByteView packed, std::span<std::uint8_t> place) {
  const auto compression = static_cast<Compression>(page.number(kCompression, kUnpacked));
  if (compression == kUnpacked)
    return std::ranges::copy(packed.from(0, place.size()), place.begin()).out - place.begin();
  if (compression == kPackBits) return unpackRuns(packed, place);
  if (compression == kLzw) return unpackLzw(packed, place);
  if (compression == kDeflate || compression == kOldDeflate) return inflate(packed, place);
  const bool refersUp = compression == kFax3 && (page.number(kFaxOptions) & 1) != 0;
  return unpackFax(packed, place, {compression, width, refersUp, page.number(kFillOrder) == 2});
}

Picture decodeSamples(const Directory& page, int leastSide) {
  const Samples samples(page);
  const Layout layout(page, samples.planeCount(), leastSide);
  const Length rowLength = samples.rowLength(layout.unit.width);
  const std::uint32_t compression = page.number(kCompression, kUnpacked);
  const Length ratio = bestRatio(compression, rowLength);
  const bool isFax = compression >= kFaxRows && compression <= kFax4;
  if (isFax && rowLength != static_cast<Length>(divideUp(layout.unit.width, 8))) throwCutOff();
  for (const Piece& piece : layout.pieces) {
    if (rowLength * piece.visible.height > piece.packed.size() * ratio) throwCutOff();
  }
  if (rowLength * layout.unit.height > kMaxPieceLength) throwUnreadKind("a strip of over 1 GiB");
  const auto length = static_cast<std::size_t>(rowLength * layout.unit.height);
  const auto buffer = std::make_unique_for_overwrite<std::uint8_t[]>(length);
  Picture picture = layout.emptyPicture(samples.channels());
  for (const Piece& piece : layout.pieces) {
    if (unpack(page, layout.unit.width, piece.packed, {buffer.get(), length}) <
        rowLength * piece.visible.height)
      throwCutOff();
    layout.forEachKeptRow(piece, picture, [&](int y, int x, int step, std::span<std::uint8_t> pixels) {
      const std::span row{&buffer[y * rowLength], static_cast<std::size_t>(rowLength)};
      samples.restore(row);
      samples.read(row.data(), piece.plane, x, step, pixels);
    });
  }
  samples.finish(picture);
  return picture;
}

/// Each piece is a JPEG file, less the tables that all share.
Picture decodeJpegs(const Directory& page, int leastSide) {
  if (page.number(kPlanar) == 2 && page.number(kSamples, 1) > 1) throwUnreadKind("JPEG in planes");
  const Layout layout(page, 1, leastSide);
  const std::uint32_t photometric = page.number(kPhotometric);
  const ByteView tables = page.field(kJpegTables).bytes.from(0, 1 << 12);
  Picture picture;
  for (const Piece& piece : layout.pieces) {
    std::vector<std::uint8_t> file(tables.begin(), tables.end() - std::min<std::size_t>(tables.size(), 2));
    file.insert(file.end(), piece.packed.begin(), piece.packed.end());
    jpeg::Header header = jpeg::readHeader(file);
    if (header.size.width < piece.visible.width || header.size.height < piece.visible.height ||
        header.size.area() > 2 * layout.unit.area() + 16 * layout.unit.longSide())
      throwCutOff();
    if (header.components.size() == 3)
      header.model = photometric == kRgb ? jpeg::ColourModel::kRgb : jpeg::ColourModel::kYcc;
    const Picture part = jpeg::decodeScaled(file, header, 8);
    // Only now is there data to show for the size that the page states.
    if (picture.size.area() == 0)
      picture = layout.emptyPicture(photometric == kInks ? Channels::kInks : Channels::kOpaque);
    // The decoder takes four components for Adobe's inverted inks, and TIFF's are not that.
    const std::uint32_t inverted = part.channels == Channels::kInks ? ~0U
                                   : photometric == kWhiteIsZero    ? 0xFFFFFF
                                                                    : 0;
    const std::uint32_t opaque = photometric == kInks ? 0 : 0xFF000000;
    layout.forEachKeptRow(piece, picture, [&](int y, int x, int step, std::span<std::uint8_t> pixels) {
      for (std::size_t at = 0; at < pixels.size(); at += 4, x += step) {
        std::uint32_t pixel = 0;
        std::memcpy(&pixel, part.row(y) + 4 * x, 4);
        pixel = (pixel ^ inverted) | opaque;
        std::memcpy(&pixels[at], &pixel, 4);
      }
    });
  }
  return picture;
}

}  // namespace

Picture decode(const Directory& page, int leastSide) {
  return page.number(kCompression) == kJpeg ? decodeJpegs(page, leastSide) : decodeSamples(page, leastSide);
}

}  // namespace huetrail::tiff
