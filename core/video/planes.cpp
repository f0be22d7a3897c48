#include "core/video/planes.hpp"

#include <algorithm>
#include <vector>

#include "core/image/reduce.hpp"

namespace huetrail {
namespace {

enum Matrix : std::uint8_t { kRgb = 0, kBt470 = 5, kBt601 = 6, kBt2020 = 9 };

bool isEmpty(const Plane& plane) { return plane.size.width <= 0 || plane.size.height <= 0; }

void checkFits(const Plane& plane, int sampleBytes, std::size_t length) {
  const auto [width, height] = plane.size;
  const std::int64_t end = plane.offset + std::int64_t{height - 1} * plane.stride +
                           std::int64_t{width - 1} * plane.step + sampleBytes;
  if (plane.offset < 0 || plane.stride < 0 || plane.step < 1 || end > static_cast<std::int64_t>(length))
    throwCutOff();
}

/// Which of `length` samples make the pixel `at` of `count`. There is always one.
std::pair<int, int> spanOf(int at, int count, int length) {
  const auto first = static_cast<int>(std::int64_t{at} * length / count);
  return {first, std::max(first + 1, static_cast<int>(std::int64_t{at + 1} * length / count))};
}

/// The mean of the samples under each pixel.
std::vector<float> meansOf(const std::uint8_t* bytes, const Plane& plane, bool isWide, Size size) {
  const int width = plane.size.width;
  const int step = plane.step;
  std::vector<std::pair<int, int>> columns(size.width);
  for (int x = 0; x < size.width; ++x) columns[x] = spanOf(x, size.width, width);
  std::vector<float> means(size.area());
  std::vector<std::uint32_t> sums(width);
  for (int y = 0; y < size.height; ++y) {
    const auto [top, bottom] = spanOf(y, size.height, plane.size.height);
    std::ranges::fill(sums, 0);
    for (int line = top; line < bottom; ++line) {
      const std::uint8_t* __restrict row = bytes + plane.offset + std::int64_t{line} * plane.stride;
      std::uint32_t* __restrict sum = sums.data();
      // Apart, so that the usual case is vectorised.
      if (isWide) {
        for (int x = 0; x < width; ++x) sum[x] += row[x * step] | row[x * step + 1] << 8;
      } else if (step == 1) {
        for (int x = 0; x < width; ++x) sum[x] += row[x];
      } else {
        for (int x = 0; x < width; ++x) sum[x] += row[x * step];
      }
    }
    for (int x = 0; x < size.width; ++x) {
      const auto [left, right] = columns[x];
      std::uint32_t sum = 0;
      for (int at = left; at < right; ++at) sum += sums[at];
      means[y * size.width + x] =
          static_cast<float>(sum) / static_cast<float>((right - left) * (bottom - top));
    }
  }
  return means;
}

/// What red and blue weigh in luma.
std::pair<float, float> weightsOf(int matrix) {
  if (matrix == kBt470 || matrix == kBt601) return {0.299F, 0.114F};
  return matrix == kBt2020 ? std::pair(0.2627F, 0.0593F) : std::pair(0.2126F, 0.0722F);
}

std::uint8_t levelOf(float value) {
  return static_cast<std::uint8_t>(std::clamp(value + 0.5F, 0.0F, 255.0F));
}

}  // namespace

Picture pictureOfFrame(std::span<const std::uint8_t> bytes, const FrameLayout& layout, int orientation,
                       Size size) {
  const auto& [planes, bits, matrix, isFullRange, space] = layout;
  if (isEmpty(planes[0]) || bits < 8 || bits > 16 || size.shortSide() < 1) throwCutOff();
  const Size whole = planes[0].size;
  const Size lying = turned(size, orientation);
  // Whole blocks of samples are averaged first, which leaves few pixels for the costly steps.
  const int block = std::max(1, std::min(whole.width / lying.width, whole.height / lying.height));
  Picture picture({whole.width / block, whole.height / block}, Channels::kOpaque);

  const auto unit = static_cast<float>(1 << (bits - 8));
  std::array<std::vector<float>, 3> means;
  for (std::size_t at = 0; at < planes.size(); ++at) {
    if (isEmpty(planes[at])) {
      means[at].assign(picture.size.area(), 128 * unit);
      continue;
    }
    checkFits(planes[at], bits > 8 ? 2 : 1, bytes.size());
    means[at] = meansOf(bytes.data(), planes[at], bits > 8, picture.size);
  }

  const auto [ofRed, ofBlue] = weightsOf(matrix);
  const float overGreen = 1 / (1 - ofRed - ofBlue);
  const float black = isFullRange ? 0 : 16 * unit;
  const float lumaScale = (isFullRange ? 1 : 255.0F / 219) / unit;
  const float chromaScale = (isFullRange ? 1 : 255.0F / 224) / unit;
  std::uint8_t* pixel = picture.bytes().data();
  for (std::size_t at = 0; at < means[0].size(); ++at, pixel += 4) {
    if (matrix == kRgb) {
      for (int channel = 0; channel < 3; ++channel) pixel[channel] = levelOf(means[channel][at] / unit);
    } else {
      const float luma = (means[0][at] - black) * lumaScale;
      const float blue = luma + 2 * (1 - ofBlue) * chromaScale * (means[1][at] - 128 * unit);
      const float red = luma + 2 * (1 - ofRed) * chromaScale * (means[2][at] - 128 * unit);
      pixel[0] = levelOf(red);
      pixel[1] = levelOf((luma - ofRed * red - ofBlue * blue) * overGreen);
      pixel[2] = levelOf(blue);
    }
    pixel[3] = 255;
  }
  if (orientation != 1 || picture.size != size) picture = reduce(picture, orientation, size);
  if (!isSrgb(space)) convertToSrgb(picture.bytes(), space);
  return picture;
}

}  // namespace huetrail
