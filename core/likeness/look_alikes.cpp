#include "core/likeness/look_alikes.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/describe/signature.hpp"

namespace huetrail {
namespace {

/// Distances are one less the correlation. Rounding alone makes for the second.
constexpr float kReach = 0.02F;
constexpr float kNoise = 0.002F;
/// How many times as far the nearest rival must be.
constexpr float kMargin = 3;
/// Below this length a pattern is mostly rounding.
constexpr float kLeastContrast = 20;
constexpr int kMostWeight = 5;
constexpr float kUnitLength = 4096;

/// The signature without its mean lightness, at one length. Finer frequencies count for more.
using Pattern = std::array<std::int16_t, kSignatureLength>;

Pattern patternOf(const Description& description) {
  std::array<float, kSignatureLength> weighted{};
  float energy = 0;
  for (std::size_t i = 0; i < kSignatureLength; ++i) {
    const auto [channel, across, down] = kFrequencies[i];
    const int weight = std::clamp(across + down, channel == kLightness ? 0 : 1, kMostWeight);
    weighted[i] = static_cast<float>(description.signature[i] * weight);
    energy += weighted[i] * weighted[i];
  }
  Pattern pattern{};
  const float length = std::sqrt(energy);
  if (length < kLeastContrast) return pattern;
  std::ranges::transform(weighted, pattern.begin(), [&](float value) {
    return static_cast<std::int16_t>(std::lround(value * kUnitLength / length));
  });
  return pattern;
}

std::vector<Pattern> patternsOf(std::span<const Description> descriptions) {
  std::vector<Pattern> patterns(descriptions.size());
  std::ranges::transform(descriptions, patterns.begin(), patternOf);
  return patterns;
}

float distance(const Pattern& a, const Pattern& b) {
  int product = 0;
  for (std::size_t i = 0; i < kSignatureLength; ++i) product += a[i] * b[i];
  return 1 - static_cast<float>(product) / (kUnitLength * kUnitLength);
}

std::uint32_t clearlyNearest(const Pattern& pattern, const std::vector<Pattern>& among) {
  std::uint32_t nearest = kNoLookAlike;
  float least = 1;
  float next = 1;
  for (std::uint32_t index = 0; index < among.size(); ++index) {
    const float gap = distance(pattern, among[index]);
    next = std::min(next, std::max(gap, least));
    if (gap >= least) continue;
    least = gap;
    nearest = index;
  }
  return least <= kReach && next > kMargin * std::max(least, kNoise) ? nearest : kNoLookAlike;
}

}  // namespace

std::vector<std::uint32_t> pairLookAlikes(std::span<const Description> lost,
                                          std::span<const Description> found,
                                          std::span<const Description> others) {
  std::vector<Pattern> before = patternsOf(lost);
  const std::vector<Pattern> after = patternsOf(found);
  std::ranges::transform(others, std::back_inserter(before), patternOf);
  std::vector<std::uint32_t> pairs(lost.size(), kNoLookAlike);
  for (std::uint32_t index = 0; index < lost.size(); ++index) {
    const std::uint32_t match = clearlyNearest(before[index], after);
    if (match != kNoLookAlike && clearlyNearest(after[match], before) == index) pairs[index] = match;
  }
  return pairs;
}

}  // namespace huetrail
