#include "core/rank/look.hpp"

#include "core/describe/signature.hpp"
#include "core/rank/simd.hpp"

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

/// A pull is estimated once its sum so far, times the blocks that went into it, passes this.
constexpr float kOverwhelming = 24;

using namespace simd;

}  // namespace

Look lookOf(const Signature& signature) {
  Look look;
  for (std::size_t i = 0; i < kSignatureLength; i += 8) {
    const Shorts weighted = widened(&signature[i]) * load<Shorts>(&kWeights[i]);
    std::memcpy(&look[i], &weighted, sizeof weighted);
  }
  return look;
}

float squaredDistance(const Look& a, const Look& b) { return simd::squaredDistance(a, b) * kSquaredUnit; }

Screen::Screen(std::span<const Look> tiles)
    : blocks_((tiles.size() + kLanes - 1) / kLanes), tileCount_(tiles.size()) {
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
    // Dealt like cards, so that each block is a fair sample of the screen.
    Block& block = blocks_[tile % blocks_.size()];
    const std::size_t lane = tile / blocks_.size();
    for (std::size_t i = 0; i < kSignatureLength; ++i) block.pairs[i / 2][2 * lane + i % 2] = tiles[tile][i];
    block.squaredLengths[lane] = simd::squaredDistance(tiles[tile], {});
    block.used[lane] = 1;
  }
  for (std::size_t i = 0; i < kSignatureLength && !tiles.empty(); ++i) {
    int total = 0;
    for (const Look& tile : tiles) total += tile[i];
    mean_[i] = static_cast<std::int16_t>(total / static_cast<int>(tiles.size()));
  }
  for (const Look& tile : tiles) spread_ += squaredDistance(tile, mean_) / tileCount_;
}

float Screen::leastPull(const Look& inMind, float reference) const {
  return tileCount_ *
         eighthPower((reference + kMemoryBlur) / (squaredDistance(inMind, mean_) + spread_ + kMemoryBlur));
}

// |a - b|² = |a|² + |b|² - 2 a·b leaves one multiplication per pair of numbers in the inner loop.
float Screen::pull(const Look& inMind, float reference) const {
  std::array<Shorts, kSignatureLength / 2> pairs;
  for (std::size_t pair = 0; pair < pairs.size(); ++pair)
    pairs[pair] = Shorts(Ints{} + load<std::int32_t>(&inMind[2 * pair]));
  const std::int32_t squaredLength = simd::squaredDistance(inMind, {});

  Floats total{};
  float sum = 0;
  int done = 0;
  for (const Block& block : blocks_) {
    std::array<Ints, 2> products{};
    for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
      products[0] += pairProducts(pairs[pair], load<Shorts>(&block.pairs[pair][0]));
      products[1] += pairProducts(pairs[pair], load<Shorts>(&block.pairs[pair][kLanes]));
    }
    for (std::size_t half = 0; half < 2; ++half) {
      const Ints whole = load<Ints>(&block.squaredLengths[4 * half]) + squaredLength - 2 * products[half];
      const Floats distance = __builtin_convertvector(whole, Floats) * kSquaredUnit;
      total += load<Floats>(&block.used[4 * half]) *
               eighthPower((reference + kMemoryBlur) / (distance + kMemoryBlur));
    }
    sum = simd::sum(total);
    if (++done * sum > kOverwhelming) return sum * blocks_.size() / done;
  }
  return sum;
}

}  // namespace huetrail
