#include "core/image/jpeg/plane.hpp"

#include <cmath>
#include <numbers>
#include <tuple>
#include <utility>

namespace huetrail::jpeg {
namespace {

std::uint8_t toLevel(float centred) {
  return static_cast<int>(std::min(255.0F, std::max(0.0F, centred + 128.5F)));
}

/// By frequency and pixel. A smaller transform of the lowest frequencies gives the block at a smaller size.
template <int kSide>
std::array<std::array<float, kSide>, kSide> cosines() {
  std::array<std::array<float, kSide>, kSide> table{};
  for (int frequency = 0; frequency < kSide; ++frequency) {
    const double scale = frequency == 0 ? std::sqrt(0.125) : 0.5;
    for (int pixel = 0; pixel < kSide; ++pixel)
      table[frequency][pixel] = scale * std::cos((pixel + 0.5) * frequency * std::numbers::pi / kSide);
  }
  return table;
}

/// Fills `levels` with the `kSide` rows of pixels that one row of blocks gives.
template <int kSide>
void transformBlockRow(const Plane& plane, int blockRow, std::uint8_t* levels) {
  static const auto kCosines = cosines<kSide>();
  const auto [basis, quantisers, blocks] = std::tuple{kCosines, plane.quantisers, plane.padded.width};
  const std::int16_t* block = &plane.coefficients[std::size_t{1} * blockRow * blocks * kSide * kSide];
  for (int column = 0; column < blocks; ++column, block += kSide * kSide) {
    std::array<std::array<float, kSide>, kSide> rows{};
    for (int place = 0; place < kSide * kSide; ++place) {
      const float coefficient = block[place] * quantisers[place];
      for (int x = 0; x < kSide; ++x) rows[place / kSide][x] += coefficient * basis[place % kSide][x];
    }
    for (int y = 0; y < kSide; ++y) {
      std::array<float, kSide> sums{};
      for (int down = 0; down < kSide; ++down) {
        for (int x = 0; x < kSide; ++x) sums[x] += rows[down][x] * basis[down][y];
      }
      for (int x = 0; x < kSide; ++x) levels[(y * blocks + column) * kSide + x] = toLevel(sums[x]);
    }
  }
}

/// One component's rows from the top down, with its samples repeated up to the picture's size.
class Rows {
 public:
  Rows(const Plane& plane, Size unitPixels, int width)
      : plane_(&plane),
        unitPixels_(unitPixels),
        levels_(plane.padded.width * plane.side * plane.side),
        widened_(width) {}

  const std::uint8_t* at(int y) {
    const Plane& plane = *plane_;
    const int side = plane.side;
    const int row = y * plane.component.down * side / unitPixels_.height;
    if (row / side != blockRow_) {
      blockRow_ = row / side;
      const auto transform = side == 1   ? transformBlockRow<1>
                             : side == 2 ? transformBlockRow<2>
                             : side == 4 ? transformBlockRow<4>
                                         : transformBlockRow<8>;
      transform(plane, blockRow_, levels_.data());
    }
    const std::uint8_t* levels = &levels_[row % side * plane.padded.width * side];
    const int across = plane.component.across * side;
    if (across == unitPixels_.width) return levels;
    if (std::exchange(widenedRow_, row) != row) widen(levels, across);
    return widened_.data();
  }

 private:
  void widen(const std::uint8_t* __restrict levels, int across) {
    std::uint8_t* __restrict widened = widened_.data();
    const auto width = static_cast<int>(widened_.size());
    if (2 * across == unitPixels_.width) {
      for (int x = 0; x < width / 2; ++x) widened[2 * x] = widened[2 * x + 1] = levels[x];
      widened[width - 1] = levels[(width - 1) / 2];
    } else {
      for (int x = 0; x < width; ++x) widened[x] = levels[x * across / unitPixels_.width];
    }
  }

  const Plane* plane_;
  Size unitPixels_;
  std::vector<std::uint8_t> levels_;
  std::vector<std::uint8_t> widened_;
  int blockRow_ = -1;
  int widenedRow_ = -1;
};

using Channel = const std::uint8_t* __restrict;

/// Writes whole pixels, so that the compiler can do several at once.
void writePixel(std::uint8_t* pixel, std::uint32_t red, std::uint32_t green, std::uint32_t blue) {
  const std::uint32_t packed = red | green << 8 | blue << 16 | 0xFF000000;
  std::memcpy(pixel, &packed, 4);
}

void convertYcc(Channel luma, Channel blueness, Channel redness, int width, std::uint8_t* __restrict pixels) {
  const auto level = [](int fixed) { return std::min(255, std::max(0, fixed >> 16)); };
  for (int x = 0; x < width; ++x) {
    const auto [y, cb, cr] = std::array{(luma[x] << 16) + (1 << 15), blueness[x] - 128, redness[x] - 128};
    writePixel(pixels + 4 * x, level(y + 91881 * cr), level(y - 22554 * cb - 46802 * cr),
               level(y + 116130 * cb));
  }
}

void convertRow(ColourModel model, const std::array<const std::uint8_t*, 4>& rows, int width,
                std::uint8_t* pixels) {
  if (model == ColourModel::kYcc || model == ColourModel::kYcck) {
    convertYcc(rows[0], rows[1], rows[2], width, pixels);
  } else {
    // Adobe, whose convention all CMYK files follow, stores inks inverted.
    const int invert = model == ColourModel::kCmyk ? 255 : 0;
    for (int x = 0; x < width; ++x)
      writePixel(pixels + 4 * x, rows[0][x] ^ invert, rows[1][x] ^ invert, rows[2][x] ^ invert);
  }
  if (model == ColourModel::kCmyk || model == ColourModel::kYcck) {
    for (int x = 0; x < width; ++x) pixels[4 * x + 3] = 255 - rows[3][x];
  }
}

}  // namespace

Picture pixelsOf(const Planes& planes, const Header& header, int eighths) {
  const Size size{divideUp(header.size.width * eighths, 8), divideUp(header.size.height * eighths, 8)};
  const Size unitPixels{planes.unit.width * eighths, planes.unit.height * eighths};
  Picture picture(size, planes.planes.size() == 4 ? Channels::kInks : Channels::kOpaque);
  picture.overhang = {8 * size.width - header.size.width * eighths,
                      8 * size.height - header.size.height * eighths};
  std::vector<Rows> components;
  components.reserve(planes.planes.size());
  for (const Plane& plane : planes.planes) components.emplace_back(plane, unitPixels, size.width);
  for (int y = 0; y < size.height; ++y) {
    std::array<const std::uint8_t*, 4> rows{};
    for (std::size_t i = 0; i < rows.size(); ++i)
      rows[i] = i < components.size() ? components[i].at(y) : rows[0];
    convertRow(header.model, rows, size.width, picture.row(y));
  }
  return picture;
}

}  // namespace huetrail::jpeg
