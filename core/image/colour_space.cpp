#include "core/image/colour_space.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace huetrail {
namespace {

enum Primaries : std::uint8_t { kBt2020 = 9, kDciP3 = 11, kDisplayP3 = 12 };
enum Transfer : std::uint8_t { kGamma22 = 4, kLinear = 8, kPq = 16, kHlg = 18 };

/// The brightness of white paper in an HDR picture, by ITU-R BT.2408, and that of an HLG display's peak.
constexpr float kPaperWhiteNits = 203;
constexpr float kHlgPeakNits = 1000;
/// HDR light above this share of paper white is pressed into the range that is left.
constexpr float kKnee = 0.6F;
constexpr int kLinearSteps = 8191;

/// From linear light to linear sRGB.
using Matrix = std::array<float, 9>;
constexpr Matrix kIdentity{1, 0, 0, 0, 1, 0, 0, 0, 1};

Matrix matrixOf(int primaries) {
  if (primaries == kDisplayP3 || primaries == kDciP3)
    return {1.2249F, -0.2249F, 0, -0.0421F, 1.0421F, 0, -0.0196F, -0.0786F, 1.0982F};
  if (primaries == kBt2020)
    return {1.6605F, -0.5876F, -0.0729F, -0.1246F, 1.1329F, -0.0083F, -0.0182F, -0.1006F, 1.1188F};
  if (primaries == kAdobeRgb.primaries) return {1.3984F, -0.3984F, 0, 0, 1, 0, 0, -0.0429F, 1.0429F};
  return kIdentity;
}

float rolledOff(float nits) {
  const float light = nits / kPaperWhiteNits;
  return light <= kKnee ? light : kKnee + (1 - kKnee) * std::tanh((light - kKnee) / (1 - kKnee));
}

float linearLight(float signal, int transfer) {
  if (transfer == kLinear) return signal;
  if (transfer == kGamma22) return std::pow(signal, 2.2F);
  if (transfer == kPq) {
    const float power = std::pow(signal, 1 / 78.84375F);
    const float share = std::max(power - 0.8359375F, 0.0F) / (18.8515625F - 18.6875F * power);
    return rolledOff(10'000 * std::pow(share, 1 / 0.1593018F));
  }
  if (transfer == kHlg) {
    const float scene = signal <= 0.5F ? signal * signal / 3
                                       : (std::exp((signal - 0.5599107F) / 0.1788328F) + 0.2846689F) / 12;
    return rolledOff(kHlgPeakNits * std::pow(scene, 1.2F));
  }
  return signal <= 0.04045F ? signal / 12.92F : std::pow((signal + 0.055F) / 1.055F, 2.4F);
}

const std::array<std::uint8_t, kLinearSteps + 1>& srgbLevels() {
  static const auto levels = [] {
    std::array<std::uint8_t, kLinearSteps + 1> table{};
    for (int step = 0; step <= kLinearSteps; ++step) {
      const float light = static_cast<float>(step) / kLinearSteps;
      const float signal = light <= 0.0031308F ? 12.92F * light : 1.055F * std::pow(light, 1 / 2.4F) - 0.055F;
      table[step] = static_cast<std::uint8_t>(std::lround(255 * signal));
    }
    return table;
  }();
  return levels;
}

}  // namespace

bool isSrgb(ColourSpace space) {
  const auto [primaries, transfer] = space;
  return matrixOf(primaries) == kIdentity && transfer != kGamma22 && transfer != kLinear && transfer != kPq &&
         transfer != kHlg;
}

void convertToSrgb(std::span<std::uint8_t> pixels, ColourSpace space) {
  const Matrix matrix = matrixOf(space.primaries);
  const auto& levels = srgbLevels();
  std::array<float, 256> steps{};
  for (int level = 0; level < 256; ++level)
    steps[level] = kLinearSteps * linearLight(level / 255.0F, space.transfer);
  for (std::size_t at = 0; at + 4 <= pixels.size(); at += 4) {
    const std::array light{steps[pixels[at]], steps[pixels[at + 1]], steps[pixels[at + 2]]};
    for (int channel = 0; channel < 3; ++channel) {
      const float* row = &matrix[channel * 3];
      const float step = row[0] * light[0] + row[1] * light[1] + row[2] * light[2];
      pixels[at + channel] = levels[std::clamp(static_cast<int>(std::rint(step)), 0, kLinearSteps)];
    }
  }
}

void convertInksToSrgb(std::span<std::uint8_t> pixels) {
  for (std::size_t at = 0; at + 4 <= pixels.size(); at += 4) {
    for (int channel = 0; channel < 3; ++channel)
      pixels[at + channel] = ((255 - pixels[at + channel]) * (255 - pixels[at + 3]) + 127) / 255;
    pixels[at + 3] = 255;
  }
}

}  // namespace huetrail
