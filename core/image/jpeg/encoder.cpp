#include "core/image/jpeg/encoder.hpp"

#include <bit>
#include <cmath>
#include <numbers>

#include "core/image/jpeg/plane.hpp"
#include "core/image/stb.hpp"

namespace huetrail::jpeg {
namespace {

using Quad = float __attribute__((vector_size(16)));
using Integers = std::int32_t __attribute__((vector_size(16)));
/// Four columns of a block.
using Half = std::array<Quad, 8>;
/// By symbol: its code << 8 | the code's length.
using Codes = std::array<std::uint32_t, 256>;

constexpr int kSixteenZeros = 0xF0;
/// 64 codes and values of under four bytes, every byte escaped.
constexpr std::size_t kLongestBlock = 512;

/// For luma, or for both chromas.
struct Tables {
  /// By column and row, as `transformed` leaves the coefficients.
  std::array<float, kCoefficients> scales{};
  Codes dc{};
  Codes ac{};
};

void readQuantisers(ByteView body, std::array<Tables, 2>& tables) {
  const auto gain = [](int frequency) {
    return frequency == 0 ? 1 : std::numbers::sqrt2 * std::cos(frequency * std::numbers::pi / 16);
  };
  for (; !body.empty(); body = body.from(1 + kCoefficients)) {
    for (int index = 0; index < kCoefficients; ++index) {
      const auto [row, column] = std::div(kZigzag[index], 8);
      tables.at(body[0]).scales[column * 8 + row] =
          static_cast<float>(1 / (8 * gain(row) * gain(column) * body[1 + index]));
    }
  }
}

void readCodes(ByteView body, std::array<Tables, 2>& tables) {
  while (!body.empty()) {
    Codes& codes = body[0] < 16 ? tables.at(body[0]).dc : tables.at(body[0] - 16).ac;
    std::size_t at = 17;
    for (std::uint32_t length = 1, code = 0; length <= 16; ++length, code *= 2) {
      for (int count = body[length]; count > 0; --count) codes[body[at++]] = code++ << 8 | length;
    }
    body = body.from(at);
  }
}

/// Down four columns at once, by the method of Arai, Agui and Nakajima. `Tables::scales` undoes its gains.
void transform(Half& rows) {
  const auto [s0, s1, s2, s3] =
      std::array{rows[0] + rows[7], rows[1] + rows[6], rows[2] + rows[5], rows[3] + rows[4]};
  const auto [d0, d1, d2, d3] =
      std::array{rows[0] - rows[7], rows[1] - rows[6], rows[2] - rows[5], rows[3] - rows[4]};
  const Quad even = (s0 - s3 + s1 - s2) * 0.707106781F;
  const Quad shared = (d3 + d2 - d1 - d0) * 0.382683433F;
  const Quad inner = (d3 + d2) * 0.541196100F + shared;
  const Quad outer = (d1 + d0) * 1.306562965F + shared;
  const Quad middle = (d2 + d1) * 0.707106781F;
  rows = {s0 + s3 + s1 + s2, d0 + middle + outer, s0 - s3 + even, d0 - middle - inner,
          s0 + s3 - s1 - s2, d0 - middle + inner, s0 - s3 - even, d0 + middle - outer};
}

void transpose(const Quad* from, Quad* to) {
  const auto low = [](Quad a, Quad b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); };
  const auto high = [](Quad a, Quad b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); };
  const auto [a, b, c, d] = std::array{low(from[0], from[2]), low(from[1], from[3]), high(from[0], from[2]),
                                       high(from[1], from[3])};
  to[0] = low(a, b), to[1] = high(a, b), to[2] = low(c, d), to[3] = high(c, d);
}

/// The block's quantised coefficients, by column and row.
[[gnu::flatten]] std::array<std::int32_t, kCoefficients> transformed(const float* samples, std::size_t stride,
                                                                     const Tables& tables) {
  std::array<Half, 2> turned;
  for (std::size_t side = 0; side < 2; ++side) {
    Half half;
    for (std::size_t row = 0; row < 8; ++row)
      std::memcpy(&half[row], samples + row * stride + 4 * side, sizeof(Quad));
    transform(half);
    transpose(half.data(), &turned[0][4 * side]);
    transpose(&half[4], &turned[1][4 * side]);
  }
  // Adding this to a float rounds it to a whole number, which then stands in its lowest bits.
  constexpr float kRounder = 0x1.8p23F;
  std::array<std::int32_t, kCoefficients> coefficients;
  for (std::size_t side = 0; side < 2; ++side) {
    transform(turned[side]);
    for (std::size_t column = 0; column < 8; ++column) {
      Quad scales;
      std::memcpy(&scales, &tables.scales[8 * column + 4 * side], sizeof(Quad));
      const Integers rounded = std::bit_cast<Integers>(turned[side][column] * scales + kRounder) -
                               std::bit_cast<std::int32_t>(kRounder);
      std::memcpy(&coefficients[8 * column + 4 * side], &rounded, sizeof(Integers));
    }
  }
  return coefficients;
}

/// It writes on from `out`, which must have room.
struct BitWriter {
  std::uint8_t* out = nullptr;
  std::uint64_t bits = 0;
  unsigned held = 0;

  /// The code of this run of zeros and the value's length, and then the value.
  void put(const Codes& codes, int run, int value) {
    const unsigned length = std::bit_width(static_cast<unsigned>(std::abs(value)));
    const std::uint32_t code = codes[run + length];
    bits = (bits << (code & 0xFF) | code >> 8) << length | ((value + (value >> 31)) & ((1U << length) - 1));
    held += (code & 0xFF) + length;
    if (held >= 32) flush(4);
  }

  void flush(unsigned bytes) {
    for (; bytes > 0; --bytes) {
      const auto byte = static_cast<std::uint8_t>(bits >> (held -= 8));
      out[0] = byte, out[1] = 0;
      out += byte == 0xFF ? 2 : 1;
    }
  }
};

[[gnu::flatten]] void putBlock(BitWriter& shared, const std::array<std::int32_t, kCoefficients>& block,
                               const Tables& tables, int& mean) {
  static constexpr auto kPlaces = [] {
    auto places = kZigzag;
    for (std::uint8_t& place : places) place = place % 8 * 8 + place / 8;
    return places;
  }();
  BitWriter writer = shared;
  writer.put(tables.dc, 0, block[0] - mean);
  mean = block[0];
  std::uint64_t nonZero = 0;
#pragma GCC unroll 64
  for (int index = 1; index < kCoefficients; ++index)
    nonZero |= std::uint64_t{block[kPlaces[index]] != 0} << index;
  int last = 0;
  for (; nonZero != 0; nonZero &= nonZero - 1) {
    const int index = std::countr_zero(nonZero);
    for (; index - last > 16; last += 16) writer.put(tables.ac, kSixteenZeros, 0);
    writer.put(tables.ac, (index - last - 1) << 4, block[kPlaces[index]]);
    last = index;
  }
  if (last < kCoefficients - 1) writer.put(tables.ac, 0, 0);
  shared = writer;
}

/// One row of coding units as luma and two chromas about zero, with the picture's last pixels repeated.
struct Band {
  std::size_t width;
  int side;
  std::array<std::vector<float>, 3> planes;

  Band(int pictureWidth, int unitSide)
      : width(std::size_t{1} * divideUp(pictureWidth, unitSide) * unitSide), side(unitSide) {
    for (std::vector<float>& plane : planes) plane.resize(width * side);
  }

  void read(const Picture& picture, int top) {
    const int count = picture.size.width;
    for (int y = 0; y < side; ++y) {
      convert(picture.row(std::min(top + y, picture.size.height - 1)), count, &planes[0][y * width],
              &planes[1][y * width], &planes[2][y * width]);
      for (std::vector<float>& plane : planes)
        std::fill_n(&plane[y * width] + count, width - count, plane[y * width + count - 1]);
    }
    for (int chroma = 1; side > 8 && chroma < 3; ++chroma) {
      for (std::size_t y = 0; y < 8; ++y) {
        const float* above = &planes[chroma][2 * y * width];
        float* halved = &planes[chroma][y * width];
        for (std::size_t x = 0; x < width; x += 8) {
          std::array<Quad, 4> quads;
          std::memcpy(quads.data(), above + x, 2 * sizeof(Quad));
          std::memcpy(&quads[2], above + width + x, 2 * sizeof(Quad));
          const auto [a, b] = std::array{quads[0] + quads[2], quads[1] + quads[3]};
          const Quad means =
              (__builtin_shufflevector(a, b, 0, 2, 4, 6) + __builtin_shufflevector(a, b, 1, 3, 5, 7)) * 0.25F;
          std::memcpy(halved + x / 2, &means, sizeof(Quad));
        }
      }
    }
  }

  static void convert(const std::uint8_t* __restrict pixels, int count, float* __restrict luma,
                      float* __restrict blueness, float* __restrict redness) {
    for (int x = 0; x < count; ++x) {
      std::int32_t pixel = 0;
      std::memcpy(&pixel, pixels + 4 * x, 4);
      const auto level = [&](int shift) { return static_cast<float>(pixel >> shift & 0xFF); };
      const float y = 0.299F * level(0) + 0.587F * level(8) + 0.114F * level(16);
      luma[x] = y - 128;
      blueness[x] = (level(16) - y) * 0.564334F;
      redness[x] = (level(0) - y) * 0.713267F;
    }
  }
};

}  // namespace

std::vector<std::uint8_t> encode(const Picture& picture, int quality) {
  std::vector<std::uint8_t> file = onePixelJpeg(quality);
  std::array<Tables, 2> tables;
  int side = 8;
  ByteView rest = file;
  for (Segment segment; segment.marker != kStartOfScan;) {
    segment = takeSegment(rest);
    if (segment.marker == kQuantisationTables) readQuantisers(segment.body(), tables);
    if (segment.marker == kHuffmanTables) readCodes(segment.body(), tables);
    if (segment.marker != kBaselineFrame) continue;
    side *= segment.body()[7] >> 4;
    const auto [width, height] = picture.size;
    std::ranges::copy(std::array{height >> 8, height, width >> 8, width},
                      file.begin() + (segment.body().begin() + 1 - file.data()));
  }
  file.resize(file.size() - rest.size());

  Band band(picture.size.width, side);
  const auto coded = std::make_unique_for_overwrite<std::uint8_t[]>(band.width / side * 6 * kLongestBlock);
  BitWriter writer;
  std::array<int, 3> means{};
  for (int top = 0; top < picture.size.height; top += side) {
    band.read(picture, top);
    writer.out = coded.get();
    const auto put = [&](int plane, std::size_t at) {
      const Tables& own = tables[std::min(plane, 1)];
      putBlock(writer, transformed(&band.planes[plane][at], band.width, own), own, means[plane]);
    };
    for (std::size_t left = 0; left < band.width; left += side) {
      for (int block = 0; block < side * side / kCoefficients; ++block)
        put(0, block / 2 * 8 * band.width + left + block % 2 * 8);
      for (const int chroma : {1, 2}) put(chroma, left * 8 / side);
    }
    if (top + side >= picture.size.height) {
      writer.bits = writer.bits << 7 | 0x7F;
      writer.held += 7;
      writer.flush(writer.held / 8);
    }
    file.insert(file.end(), coded.get(), writer.out);
  }
  file.insert(file.end(), {0xFF, kEndOfImage});
  return file;
}

}  // namespace huetrail::jpeg
