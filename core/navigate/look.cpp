#include "core/navigate/look.hpp"

#include <cmath>
#include <cstring>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "core/describe/signature.hpp"

namespace huetrail {
namespace {

/// A weight of 1, as a whole number.
constexpr std::int16_t kFullWeight = 16;
constexpr float kSquaredUnit = kSignatureStep * kSignatureStep / (kFullWeight * kFullWeight);
/// CIELAB gives colourfulness more say than other measures of likeness do, so it is turned down.
constexpr Look kWeights = [] {
  constexpr std::int16_t kChromaWeight = 13;
  Look weights{};
  for (std::size_t i = 0; i < kSignatureLength; ++i)
    weights[i] = kFrequencies[i].channel == kLightness ? kFullWeight : kChromaWeight;
  return weights;
}();

using Ints = std::int32_t __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(16)));
using Shorts = std::int16_t __attribute__((vector_size(16)));

template <typename Vector>
Vector load(const void* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

/// a0 b0 + a1 b1, a2 b2 + a3 b3, and so on.
Ints pairProducts(Shorts a, Shorts b) {
#ifdef __SSE2__
  return Ints(_mm_madd_epi16(__m128i(a), __m128i(b)));
#else
  Ints sums{};
  for (int i = 0; i < 8; ++i) sums[i / 2] += a[i] * b[i];
  return sums;
#endif
}

std::int32_t wholeSquaredDistance(const Look& a, const Look& b) {
  Ints sums{};
  for (std::size_t i = 0; i < kSignatureLength; i += 8) {
    const Shorts difference = load<Shorts>(&a[i]) - load<Shorts>(&b[i]);
    sums += pairProducts(difference, difference);
  }
  return sums[0] + sums[1] + sums[2] + sums[3];
}

template <typename Number>
Number pullAt(Number distance, float reference) {
  Number pull = (reference + kMemoryBlur) / (distance + kMemoryBlur);
  pull *= pull;
  pull *= pull;
  return pull * pull;
}

}  // namespace

Look lookOf(const Signature& signature) {
  Look look;
  for (std::size_t i = 0; i < kSignatureLength; ++i)
    look[i] = static_cast<std::int16_t>(signature[i] * kWeights[i]);
  return look;
}

float squaredDistance(const Look& a, const Look& b) { return wholeSquaredDistance(a, b) * kSquaredUnit; }

Screen::Screen(std::span<const Look> tiles) : blocks_((tiles.size() + kLanes - 1) / kLanes) {
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
    Block& block = blocks_[tile / kLanes];
    const std::size_t lane = tile % kLanes;
    for (std::size_t i = 0; i < kSignatureLength; ++i) block.pairs[i / 2][2 * lane + i % 2] = tiles[tile][i];
    block.squaredLengths[lane] = wholeSquaredDistance(tiles[tile], {});
    block.used[lane] = 1;
  }
}

// |a - b|² = |a|² + |b|² - 2 a·b leaves one multiplication per pair of numbers in the inner loop.
float Screen::pull(const Look& inMind, float reference) const {
  std::array<Shorts, kSignatureLength / 2> pairs;
  for (std::size_t pair = 0; pair < pairs.size(); ++pair)
    pairs[pair] = Shorts(Ints{} + load<std::int32_t>(&inMind[2 * pair]));
  const std::int32_t squaredLength = wholeSquaredDistance(inMind, {});

  Floats total{};
  for (const Block& block : blocks_) {
    std::array<Ints, 2> products{};
    for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
      products[0] += pairProducts(pairs[pair], load<Shorts>(&block.pairs[pair][0]));
      products[1] += pairProducts(pairs[pair], load<Shorts>(&block.pairs[pair][kLanes]));
    }
    for (std::size_t half = 0; half < 2; ++half) {
      const Ints whole = load<Ints>(&block.squaredLengths[4 * half]) + squaredLength - 2 * products[half];
      total += load<Floats>(&block.used[4 * half]) *
               pullAt(__builtin_convertvector(whole, Floats) * kSquaredUnit, reference);
    }
  }
  return total[0] + total[1] + total[2] + total[3];
}

}  // namespace huetrail
