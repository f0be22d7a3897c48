#include "core/lab/separate_channels.hpp"

#include <algorithm>

namespace huetrail {
namespace {

/// These follow the hues.
enum Channel : std::uint8_t {
  kVividSaturation = kHueCount,
  kLightSaturation,
  kPaleSaturation,
  kBlackIntensity,
  kDarkIntensity,
  kLightIntensity,
  kWhiteIntensity,
  kChannelCount
};
constexpr std::array kChannelNames{"saturation-vivid", "saturation-light", "saturation-pale",
                                   "intensity-black",  "intensity-dark",   "intensity-light",
                                   "intensity-white"};

Channel saturationOf(std::size_t term) {
  if (term >= kBlack) return kPaleSaturation;
  return isVivid(term) ? kVividSaturation : kLightSaturation;
}

Channel intensityOf(std::size_t term) {
  if (term == kBlack) return kBlackIntensity;
  if (term == kWhite) return kWhiteIntensity;
  return isBright(term) || term == kBrightGrey ? kLightIntensity : kDarkIntensity;
}

}  // namespace

Context withChannelLabels() {
  Context context;
  for (const std::string_view zone : kZoneNames) {
    for (const std::string_view hue : kHueNames)
      context.addLabel(std::string(zone).append(":hue-").append(hue));
    for (const char* channel : kChannelNames) context.addLabel(std::string(zone).append(":").append(channel));
  }
  for (Label shape = kColourLabelCount; shape < kLookLabelCount; ++shape)
    context.addLabel(lookLabelName(shape));
  return context;
}

Memberships separateChannels(const Memberships& memberships) {
  Memberships channels{};
  for (std::size_t zone = 0; zone < kZoneCount; ++zone) {
    for (std::size_t term = 0; term < kTermCount; ++term) {
      const auto addTo = [&](std::size_t channel) {
        // Terms are rounded one by one, so their sum can pass 1.
        std::uint8_t& degree = channels[zone * kChannelCount + channel];
        degree = std::min(kFullMembership, degree + memberships[colourLabel(zone, term)]);
      };
      if (term < kBlack) addTo(term / kTermsPerHue);
      addTo(saturationOf(term));
      addTo(intensityOf(term));
    }
  }
  std::copy(memberships.begin() + kColourLabelCount, memberships.end(),
            channels.begin() + kZoneCount * kChannelCount);
  return channels;
}

}  // namespace huetrail
