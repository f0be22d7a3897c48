#include "core/describe/zone_colours.hpp"

#include <algorithm>
#include <numeric>

#include "core/describe/colour_terms.hpp"

namespace huetrail {
namespace {

using Quad = float __attribute__((vector_size(16)));

/// Whole steps round the hue wheel; a multiple of six.
constexpr int kHueSteps = 1536;
constexpr int kLevels = 256;

/// The zones that share a pixel: two on a diagonal, so that mirroring a photo only swaps zones.
struct PixelZones {
  std::uint8_t first;
  std::uint8_t second;
};

struct HueBlend {
  std::uint8_t hue;
  std::uint8_t nextHue;
  float nextShare;
};

struct Tables {
  std::array<PixelZones, kSampleSide * kSampleSide> zones{};
  std::array<HueBlend, kHueSteps> hues{};
  std::array<float, kLevels> reciprocals{};
  /// By value: the degrees of a hue's four terms, and of the four neutrals, before saturation counts.
  std::array<Quad, kLevels> colours{};
  std::array<Quad, kLevels> neutrals{};

  Tables() {
    for (int y = 0; y < kSampleSide; ++y) {
      for (int x = 0; x < kSampleSide; ++x) zones[y * kSampleSide + x] = zonesAt(x, y);
    }
    for (int step = 0; step < kHueSteps; ++step) hues[step] = blendAt(360.0F * step / kHueSteps);
    for (int level = 0; level < kLevels; ++level) {
      const float value = level / 255.0F;
      const float lit = kBlackToLit.at(value);
      const float bright = kDarkToBright.at(value);
      const auto greys = partition(kGreyRamps, value);
      reciprocals[level] = level == 0 ? 0 : 1.0F / level;
      colours[level] = lit * Quad{1 - bright, bright, 1 - bright, bright};
      neutrals[level] = Quad{1 - lit, lit * greys[0], lit * greys[1], lit * greys[2]};
    }
  }

  static PixelZones zonesAt(int x, int y) {
    const int across = std::min(x, kSampleSide - 1 - x);
    const int down = std::min(y, kSampleSide - 1 - y);
    if (std::min(across, down) + 0.5F > kBorderShare * kSampleSide) return {kCentre, kCentre};
    const Zone side = x == across ? kLeft : kRight;
    const Zone end = y == down ? kTop : kBottom;
    return {across <= down ? side : end, across < down ? side : end};
  }

  static HueBlend blendAt(float degrees) {
    std::uint8_t hue = kRed;
    while (hue + 1U < kHueCount && degrees >= kHueRamps[hue].to) ++hue;
    return {hue, static_cast<std::uint8_t>((hue + 1) % kHueCount), kHueRamps[hue].at(degrees)};
  }
};

int hueStep(int red, int green, int blue, int value, float perChroma) {
  const float sixths = value == red     ? 6 + (green - blue) * perChroma
                       : value == green ? 2 + (blue - red) * perChroma
                                        : 4 + (red - green) * perChroma;
  return static_cast<int>(sixths * (kHueSteps * 2 / 6.0F) + 1) / 2 % kHueSteps;
}

}  // namespace

std::array<float, kColourLabelCount> zoneColours(const Sample& sample) {
  static const Tables tables;
  std::array<std::array<Quad, kHueCount + 1>, kZoneCount> sums{};
  for (std::size_t pixel = 0; pixel < tables.zones.size(); ++pixel) {
    const std::uint8_t* rgba = &sample[pixel * 4];
    const int value = std::max({rgba[0], rgba[1], rgba[2]});
    const int chroma = value - std::min({rgba[0], rgba[1], rgba[2]});
    const float saturation = chroma * tables.reciprocals[value];
    const float coloured = kGreyToColoured.at(saturation);
    const float vivid = kDullToVivid.at(saturation);
    const float alpha = rgba[3];
    const Quad colours =
        tables.colours[value] * Quad{1 - vivid, 1 - vivid, vivid, vivid} * (coloured * alpha);
    const Quad neutrals = tables.neutrals[value] * Quad{1, 1 - coloured, 1 - coloured, 1 - coloured} * alpha;
    const HueBlend blend = tables.hues[hueStep(rgba[0], rgba[1], rgba[2], value, tables.reciprocals[chroma])];
    for (const std::uint8_t zone : {tables.zones[pixel].first, tables.zones[pixel].second}) {
      sums[zone][blend.hue] += colours * (1 - blend.nextShare);
      sums[zone][blend.nextHue] += colours * blend.nextShare;
      sums[zone][kHueCount] += neutrals;
    }
  }

  std::array<float, kColourLabelCount> shares{};
  for (std::size_t zone = 0; zone < kZoneCount; ++zone) {
    float* terms = &shares[colourLabel(zone, 0)];
    for (std::size_t term = 0; term < kTermCount; ++term)
      terms[term] = sums[zone][term / kTermsPerHue][term % kTermsPerHue];
    const float total = std::accumulate(terms, terms + kTermCount, 0.0F);
    if (total > 0) std::for_each(terms, terms + kTermCount, [&](float& term) { term /= total; });
  }
  return shares;
}

}  // namespace huetrail
