#include "core/rank/palette.hpp"

#include <cmath>

#include "core/rank/simd.hpp"

namespace huetrail {
namespace {

constexpr std::size_t kMostColours = 10;
/// A swatch counts for next to nothing a little beyond this distance in CIELAB.
constexpr float kReach = 26.3F;
/// Within reach of an exact colour, the nearer shade counts for more: this much more than one at the edge.
constexpr float kNearnessGain = 2;
/// Under this chroma a colour is a grey, and over the next it can be an accent.
constexpr float kGreyChroma = 15;
constexpr float kAccentChroma = 35;
/// An accent counts as this much of the picture, times its share of all that is colourful there.
constexpr float kAccentShare = 0.2F;
/// That much colour is taken to be in any picture, so that a stray speck is no accent.
constexpr float kStrayColour = 0.004F;
/// What a colour given by name is taken to ask for.
constexpr float kNamedShare = 0.5F;
/// A colour is plainly there with a quarter of its share, or with this much in any case.
constexpr float kPlainShare = 0.08F;
/// How far the fit goes by the scarcest colour rather than by the area that matches.
constexpr float kScarcestWeight = 0.2F;
constexpr float kLeastFit = 1e-4F;

using namespace simd;
constexpr std::size_t kQuads = kSwatchCount / 4;
using Column = std::array<Floats, kQuads>;

Column floatsOf(const std::array<std::int8_t, kSwatchCount>& bytes) {
  Column column;
  for (std::size_t at = 0; at < kSwatchCount; at += 8) {
    const Shorts shorts = widened(&bytes[at]);
    column[at / 4] = __builtin_convertvector(__builtin_shufflevector(shorts, shorts, 0, 1, 2, 3), Floats);
    column[at / 4 + 1] = __builtin_convertvector(__builtin_shufflevector(shorts, shorts, 4, 5, 6, 7), Floats);
  }
  return column;
}

Column sharesIn(const Swatches& swatches, std::size_t zone) {
  Column shares = floatsOf(swatches.roots[zone]);
  for (Floats& root : shares) root *= root * (1.0F / (kFullRoot * kFullRoot));
  return shares;
}

float dot(const Column& a, const Column& b) {
  Floats sums{};
  for (std::size_t at = 0; at < kQuads; ++at) sums += a[at] * b[at];
  return sum(sums);
}

}  // namespace

PaletteJudge::PaletteJudge(const Palette& palette) {
  std::array<float, kZoneCount + 1> claimed{};
  for (const auto& [colour, share, zone] : std::span(palette).first(std::min(palette.size(), kMostColours))) {
    const auto [lightness, greenRed, blueYellow] = labOf(colour);
    const float chroma = std::hypot(greenRed, blueYellow);
    const float angle = std::atan2(blueYellow, greenRed);
    Wanted wanted{.lightness = lightness,
                  .chroma = chroma,
                  .greenRed = std::cos(angle),
                  .blueYellow = std::sin(angle),
                  .zone = zone ? std::size_t{*zone} : kWholeFrame,
                  .share = share > 0 ? std::min(share, 1.0F) : kNamedShare};
    if (share > 0) {
      wanted.slack = 1;
      wanted.nearnessGain = kNearnessGain;
    } else {
      // A name covers lighter and duller shades, but stops well short of grey.
      wanted.lightnessWeight = chroma > kGreyChroma ? 0.6F : 1.2F;
      wanted.chromaWeight = std::clamp(1.6F * kReach / (chroma + 1), 0.55F, 2.0F);
      wanted.hueWeight = std::max(1.1F, wanted.chromaWeight);
    }
    claimed[wanted.zone] += wanted.share;
    colours_.push_back(wanted);
  }
  for (Wanted& wanted : colours_) {
    wanted.share /= std::max(1.0F, claimed[wanted.zone]);
    wanted.slack *= std::max(0.0F, 1 - claimed[wanted.zone]);
  }
}

Fit PaletteJudge::fitOf(const Swatches& swatches) const {
  const Column lightness = floatsOf(swatches.lightness);
  const Column greenRed = floatsOf(swatches.greenRed);
  const Column blueYellow = floatsOf(swatches.blueYellow);
  const Column frame = sharesIn(swatches, kWholeFrame);
  const float overReach = 1 / (kReach * kReach);

  Column colourful;
  for (std::size_t at = 0; at < kQuads; ++at) {
    const Floats squared = (greenRed[at] * greenRed[at] + blueYellow[at] * blueYellow[at]) * overReach;
    colourful[at] = 1 - 1 / (1 + squared * squared * squared);
  }

  // For each colour and swatch, the eighth power of their squared distance in reaches.
  std::array<Column, kMostColours> farness;
  std::array<Column, kMostColours> dilution;
  for (std::size_t i = 0; i < colours_.size(); ++i) {
    const Wanted& wanted = colours_[i];
    for (std::size_t at = 0; at < kQuads; ++at) {
      const Floats light = (lightness[at] - wanted.lightness) * wanted.lightnessWeight;
      const Floats chroma =
          (greenRed[at] * wanted.greenRed + blueYellow[at] * wanted.blueYellow - wanted.chroma) *
          wanted.chromaWeight;
      const Floats hue =
          (blueYellow[at] * wanted.greenRed - greenRed[at] * wanted.blueYellow) * wanted.hueWeight;
      const Floats squared = (light * light + chroma * chroma + hue * hue + 1) * overReach;
      farness[i][at] = eighthPower(squared);
      dilution[i][at] = 1 + wanted.nearnessGain * squared * squared * squared;
    }
  }

  float matched = 0;
  float asked = 0;
  float scarcest = 1;
  bool isClose = true;
  for (std::size_t i = 0; i < colours_.size(); ++i) {
    const Wanted& wanted = colours_[i];
    // A swatch that is near two colours goes to the nearer, and is shared if they are level.
    Column own;
    Column vivid;
    for (std::size_t at = 0; at < kQuads; ++at) {
      Floats rivalry{};
      for (std::size_t other = 0; other < colours_.size(); ++other) {
        if (other != i && colours_[other].zone == wanted.zone) rivalry += farness[i][at] / farness[other][at];
      }
      own[at] = 1 / ((1 + farness[i][at] + rivalry) * dilution[i][at]);
      vivid[at] = own[at] * colourful[at];
    }
    const Column shares = wanted.zone == kWholeFrame ? frame : sharesIn(swatches, wanted.zone);
    const float covered = dot(own, shares);
    const float accent = wanted.chroma < kAccentChroma
                             ? 0
                             : kAccentShare * dot(vivid, shares) / (dot(colourful, shares) + kStrayColour);
    const float shown = std::max(covered, accent);
    const float excess = std::max(0.0F, covered - wanted.share) * wanted.slack;
    const float met = std::min(1.0F, shown / wanted.share) * (1 - excess);
    matched += wanted.share * met;
    asked += wanted.share;
    scarcest = std::min(scarcest, met);
    isClose = isClose && shown >= std::min(wanted.share / 4, kPlainShare);
  }
  return {kLeastFit + std::lerp(matched / asked, scarcest, kScarcestWeight), isClose};
}

}  // namespace huetrail
