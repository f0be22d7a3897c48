#include "core/image/reduce.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

namespace huetrail {
namespace {

using Quad = float __attribute__((vector_size(16)));
using Integers = std::int32_t __attribute__((vector_size(16)));
using Sixteen = std::uint8_t __attribute__((vector_size(16)));

/// Along one axis: the old pixels that each new one covers, and the share that each has in it.
struct Coverage {
  struct Span {
    int first;
    int count;
  };
  std::vector<Span> spans;
  std::vector<float> shares;

  Coverage(std::int64_t oldCount, int overhang, std::int64_t newCount) {
    // In units of which an old pixel has `to` and a new one `from`.
    const std::int64_t from = 8 * oldCount - overhang;
    const std::int64_t to = 8 * newCount;
    for (std::int64_t start = 0; start < from * newCount; start += from) {
      const std::int64_t end = start + from;
      std::int64_t pixel = start / to;
      const std::int64_t first = pixel;
      for (; pixel * to < end; ++pixel)
        shares.push_back(static_cast<float>(std::min(end, (pixel + 1) * to) - std::max(start, pixel * to)) /
                         from);
      spans.push_back({static_cast<int>(first), static_cast<int>(pixel - first)});
    }
  }
};

template <bool kWeighByAlpha>
void addRow(const std::uint8_t* row, float share, std::vector<Quad>& sums) {
  for (Quad& sum : sums) {
    std::int32_t word = 0;
    std::memcpy(&word, row, 4);
    row += 4;
    const auto bytes = std::bit_cast<Sixteen>(Integers{word});
    const Sixteen spread =
        __builtin_shufflevector(bytes, bytes, 0, 4, 4, 4, 1, 4, 4, 4, 2, 4, 4, 4, 3, 4, 4, 4);
    Quad pixel = __builtin_convertvector(std::bit_cast<Integers>(spread), Quad);
    if constexpr (kWeighByAlpha) pixel *= Quad{pixel[3], pixel[3], pixel[3], 1};
    sum += pixel * share;
  }
}

/// Where, in pixels, the stored picture's first pixel goes, and the steps for one to the right and one down.
struct Placement {
  std::int64_t origin;
  std::int64_t right;
  std::int64_t down;
};

Placement placementOf(int orientation, Size upright) {
  const bool mirrored = orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
  const bool flipped = orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8;
  const std::int64_t origin =
      (mirrored ? upright.width - 1 : 0) + (flipped ? upright.area() - upright.width : 0);
  const std::int64_t alongRow = mirrored ? -1 : 1;
  const std::int64_t alongColumn = flipped ? -upright.width : upright.width;
  return orientation > 4 ? Placement{origin, alongColumn, alongRow}
                         : Placement{origin, alongRow, alongColumn};
}

}  // namespace

Size turned(Size size, int orientation) { return orientation > 4 ? Size{size.height, size.width} : size; }

Size fitWithin(Size size, int maxSide) {
  const std::int64_t longSide = size.longSide();
  if (longSide <= maxSide) return size;
  const auto scaled = [&](std::int64_t side) {
    return std::max(1, static_cast<int>((side * maxSide + longSide / 2) / longSide));
  };
  return {scaled(size.width), scaled(size.height)};
}

Picture reduce(const Picture& picture, int orientation, Size size) {
  const Size stored = turned(size, orientation);
  const Coverage columns(picture.size.width, picture.overhang.width, stored.width);
  const Coverage rows(picture.size.height, picture.overhang.height, stored.height);
  const bool hasAlpha = picture.channels == Channels::kAlpha;
  auto [origin, right, down] = placementOf(orientation, size);
  Picture reduced(size, picture.channels);
  std::uint8_t* const pixels = reduced.row(0);
  std::vector<Quad> sums(picture.size.width);

  const float* rowShare = rows.shares.data();
  for (const auto [firstRow, rowCount] : rows.spans) {
    std::fill(sums.begin(), sums.end(), Quad{});
    for (int y = firstRow; y < firstRow + rowCount; ++y)
      (hasAlpha ? addRow<true> : addRow<false>)(picture.row(y), *rowShare++, sums);
    const float* share = columns.shares.data();
    std::int64_t place = origin;
    for (const auto [first, count] : columns.spans) {
      Quad mean{};
      for (int x = first; x < first + count; ++x) mean += sums[x] * *share++;
      if (hasAlpha && mean[3] > 0) mean /= Quad{mean[3], mean[3], mean[3], 1};
      // A little under a half, so that rounding errors in the shares cannot carry 255 over to 256.
      const auto words = std::bit_cast<Sixteen>(__builtin_convertvector(mean + 0.49F, Integers));
      const Sixteen bytes =
          __builtin_shufflevector(words, words, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
      std::memcpy(pixels + place * 4, &bytes, 4);
      place += right;
    }
    origin += down;
  }
  return reduced;
}

}  // namespace huetrail
