#include "core/likeness/fingerprint.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

namespace huetrail {
namespace {

/// A quarter circle of this radius holds more than kDetailCount frequencies.
constexpr int kWaveCount = 20;
/// Horizons, margins and lines of text run level or upright, and many unlike pictures share them.
constexpr float kAxisWeight = 0.2F;
constexpr int kPaperLevel = 140;
constexpr int kPaperTint = 45;
constexpr float kPaperShare = 0.85F;

struct Detail {
  int across;
  int down;
  float weight;
};

struct Tables {
  /// By position, then by frequency.
  std::array<std::array<float, kWaveCount>, kSampleSide> waves{};
  std::vector<Detail> details;
  float squaredWeights = 0;

  Tables() {
    for (int at = 0; at < kSampleSide; ++at) {
      for (int wave = 0; wave < kWaveCount; ++wave) {
        waves[at][wave] = static_cast<float>(std::sqrt((wave == 0 ? 0.5 : 1.0) / kSampleSide) *
                                             std::cos(std::numbers::pi * (at + 0.5) * wave / kSampleSide));
      }
    }
    for (int each = 1; each < kWaveCount * kWaveCount; ++each) {
      const int across = each % kWaveCount;
      const int down = each / kWaveCount;
      details.push_back({across, down, std::sqrt(static_cast<float>(across * across + down * down))});
    }
    std::ranges::stable_sort(details, {}, &Detail::weight);
    details.resize(kDetailCount);
    for (Detail& detail : details) {
      if (detail.across == 0 || detail.down == 0) detail.weight *= kAxisWeight;
      squaredWeights += detail.weight * detail.weight;
    }
  }
};

float brightnessOf(const std::uint8_t* rgb) { return 0.299F * rgb[0] + 0.587F * rgb[1] + 0.114F * rgb[2]; }

/// The root mean square of the Laplacian of the green, on every other row.
float sharpnessOf(const Picture& picture) {
  double sum = 0;
  for (int y = 1; y + 1 < picture.size.height; y += 2) {
    const std::uint8_t* above = picture.row(y - 1);
    const std::uint8_t* row = picture.row(y);
    const std::uint8_t* below = picture.row(y + 1);
    std::int64_t rowSum = 0;
    for (int at = 5; at + 4 < 4 * picture.size.width; at += 4) {
      const int laplacian = 4 * row[at] - row[at - 4] - row[at + 4] - above[at] - below[at];
      rowSum += laplacian * laplacian;
    }
    sum += static_cast<double>(rowSum);
  }
  return static_cast<float>(std::sqrt(2 * sum / static_cast<double>(picture.size.area())));
}

bool isPaper(const Sample& sample) {
  int pale = 0;
  for (std::size_t at = 0; at < sample.size(); at += 4) {
    const auto [least, most] = std::minmax({sample[at], sample[at + 1], sample[at + 2]});
    pale += most >= kPaperLevel && most - least <= kPaperTint ? 1 : 0;
  }
  return pale >= kPaperShare * kSampleSide * kSampleSide;
}

}  // namespace

Fingerprint fingerprintOf(const Picture& thumbnail, const Sample& sample) {
  static const Tables kTables;
  std::array<std::array<float, kWaveCount>, kWaveCount> spectrum{};
  for (int y = 0; y < kSampleSide; ++y) {
    std::array<float, kWaveCount> row{};
    for (int x = 0; x < kSampleSide; ++x) {
      const float brightness = brightnessOf(&sample[(y * kSampleSide + x) * 4]);
      for (int across = 0; across < kWaveCount; ++across)
        row[across] += brightness * kTables.waves[x][across];
    }
    for (int down = 0; down < kWaveCount; ++down) {
      for (int across = 0; across < kWaveCount; ++across)
        spectrum[down][across] += row[across] * kTables.waves[y][down];
    }
  }

  std::array<float, kDetailCount> details{};
  std::ranges::transform(kTables.details, details.begin(),
                         [&](const Detail& each) { return spectrum[each.down][each.across] * each.weight; });
  const float energy = std::inner_product(details.begin(), details.end(), details.begin(), 0.0F);
  const auto [least, most] = std::ranges::minmax(details);
  const float scale = 127 / std::max({-least, most, 1.0F});

  Fingerprint fingerprint{.contrast = std::sqrt(energy / kTables.squaredWeights),
                          .sharpness = sharpnessOf(thumbnail),
                          .shortSide = static_cast<std::uint16_t>(thumbnail.size.shortSide()),
                          .isPaper = static_cast<std::uint16_t>(isPaper(sample))};
  std::ranges::transform(details, fingerprint.details.begin(),
                         [&](float each) { return static_cast<std::int8_t>(std::lround(each * scale)); });
  return fingerprint;
}

}  // namespace huetrail
