#include "core/people/vectors.hpp"

#include <cmath>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace huetrail::people {

float likeness(const Vector& a, const Vector& b) {
  std::int32_t sum = 0;
#ifdef __wasm_simd128__
  v128_t sums = wasm_i32x4_splat(0);
  for (std::size_t at = 0; at < kVectorLength; at += 8)
    sums = wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(wasm_i16x8_load8x8(&a[at]), wasm_i16x8_load8x8(&b[at])));
  sum = wasm_i32x4_extract_lane(sums, 0) + wasm_i32x4_extract_lane(sums, 1) +
        wasm_i32x4_extract_lane(sums, 2) + wasm_i32x4_extract_lane(sums, 3);
#else
  for (std::size_t at = 0; at < kVectorLength; ++at) sum += a[at] * b[at];
#endif
  return sum / (kVectorScale * kVectorScale);
}

Vector Sum::mean() const {
  Vector mean{};
  const float share = 1.0F / std::max(count_, 1);
  for (std::size_t at = 0; at < kVectorLength; ++at) mean[at] = std::nearbyint(sums_[at] * share);
  return mean;
}

// The first planes are the axes, and the others are those of a Walsh-Hadamard transform.
Sketch sketchOf(const Vector& vector) {
  std::array<int, kVectorLength> turned{};
  std::ranges::copy(vector, turned.begin());
  for (std::size_t step = 1; step < kVectorLength; step *= 2) {
    for (std::size_t start = 0; start < kVectorLength; start += 2 * step) {
      for (std::size_t at = start; at < start + step; ++at) {
        const int difference = turned[at] - turned[at + step];
        turned[at] += turned[at + step];
        turned[at + step] = difference;
      }
    }
  }
  Sketch sketch{};
  for (std::size_t at = 0; at < kVectorLength; ++at) {
    sketch[at / 64] |= std::uint64_t{vector[at] > 0} << (at % 64);
    sketch[2 + at / 64] |= std::uint64_t{turned[at] > 0} << (at % 64);
  }
  return sketch;
}

}  // namespace huetrail::people
