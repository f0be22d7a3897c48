#include "core/describe/colour_terms.hpp"

#include <cmath>

namespace huetrail {
namespace {

constexpr std::array<float, kHueCount> kTypicalHues{2, 28, 53, 105, 182, 214, 290};
constexpr std::array<float, 4> kTypicalNeutralValues{0.07F, 0.34F, 0.68F, 0.97F};

Rgb fromHsv(float hue, float saturation, float value) {
  const auto channel = [&](float offset) {
    const float sector = std::fmod(offset + hue / 60, 6.0F);
    return toMembership(value * (1 - saturation * std::clamp(std::min(sector, 4 - sector), 0.0F, 1.0F)));
  };
  return {channel(5), channel(3), channel(1)};
}

}  // namespace

Rgb typicalColour(std::size_t term) {
  if (term >= kBlack) return fromHsv(0, 0, kTypicalNeutralValues.at(term - kBlack));
  return fromHsv(kTypicalHues[term / kTermsPerHue], isVivid(term) ? 0.78F : 0.35F,
                 isBright(term) ? 0.86F : 0.44F);
}

}  // namespace huetrail
