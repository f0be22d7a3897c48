#include "core/rank/colour_mix.hpp"

#include <cmath>

#include "core/rank/simd.hpp"

namespace huetrail {
namespace {

/// The centre is four times as large as any other zone, so the shares come to eighths.
constexpr int kCentreWeight = 4;
constexpr float kWeightSum = kCentreWeight + kZoneCount - 1;
constexpr float kUnit = 255;
/// How far a memory is from its photo, as a squared distance.
constexpr float kMixBlur = 0.2F;

/// From 0 to 2.
float squaredDistance(const ColourMix& a, const ColourMix& b) {
  return simd::squaredDistance(a, b) * (1 / (kUnit * kUnit));
}

}  // namespace

ColourMix colourMixOf(const Memberships& memberships) {
  using namespace simd;
  using Bytes = std::uint8_t __attribute__((vector_size(4)));
  ColourMix mix;
  for (std::size_t term = 0; term < kTermCount; term += 4) {
    Ints shares{};
    for (std::size_t zone = 0; zone < kZoneCount; ++zone) {
      shares += (zone == kCentre ? kCentreWeight : 1) *
                __builtin_convertvector(load<Bytes>(&memberships[zone * kTermCount + term]), Ints);
    }
    const Floats squares =
        __builtin_convertvector(shares, Floats) * (kUnit * kUnit / (kWeightSum * kFullMembership));
    for (std::size_t lane = 0; lane < 4; ++lane)
      mix[term + lane] = static_cast<int>(std::sqrt(squares[lane]));
  }
  return mix;
}

PickByColours::PickByColours(const ColourMix& picked, std::span<const ColourMix> tiles)
    : picked_(picked), tileCount_(tiles.size()) {
  for (std::size_t term = 0; term < kTermCount; ++term) {
    int sum = 0;
    for (const ColourMix& tile : tiles) sum += tile[term];
    mean_[term] = std::lround(sum / tileCount_);
  }
  for (const ColourMix& tile : tiles) spread_ += squaredDistance(tile, mean_) / tileCount_;
}

float PickByColours::likelihood(const ColourMix& inMind) const {
  const float toAverageTile = squaredDistance(inMind, mean_) + spread_;
  return 1 / (1 + tileCount_ * simd::eighthPower((kMixBlur + squaredDistance(inMind, picked_)) /
                                                 (kMixBlur + toAverageTile)));
}

}  // namespace huetrail
