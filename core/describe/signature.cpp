#include "core/describe/signature.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace huetrail {
namespace {

constexpr int kCells = 8;
constexpr int kCellSide = kSampleSide / kCells;
constexpr float kMidGrey = 119;

using Triple = std::array<float, 3>;

/// CIELAB under D65, with lightness counted from 50.
Triple centredLab(Triple rgb) {
  for (float& level : rgb) {
    level /= 255;
    level = level <= 0.04045F ? level / 12.92F : std::pow((level + 0.055F) / 1.055F, 2.4F);
  }
  const auto response = [&](float red, float green, float blue) {
    const float relative = (red * rgb[0] + green * rgb[1] + blue * rgb[2]) / (red + green + blue);
    return relative > 0.008856F ? std::cbrt(relative) : 7.787F * relative + 16.0F / 116;
  };
  const float x = response(0.4124F, 0.3576F, 0.1805F);
  const float y = response(0.2126F, 0.7152F, 0.0722F);
  const float z = response(0.0193F, 0.1192F, 0.9505F);
  return {116 * y - 66, 500 * (x - y), 200 * (y - z)};
}

Triple cellColour(const Sample& sample, int column, int row) {
  Triple sum{};
  for (int y = row * kCellSide; y < (row + 1) * kCellSide; ++y) {
    for (int x = column * kCellSide; x < (column + 1) * kCellSide; ++x) {
      const std::uint8_t* rgba = &sample[(y * kSampleSide + x) * 4];
      for (int channel = 0; channel < 3; ++channel) sum[channel] += (rgba[channel] - kMidGrey) * rgba[3];
    }
  }
  for (float& level : sum) level = kMidGrey + level / (255 * kCellSide * kCellSide);
  return centredLab(sum);
}

const auto kCosines = [] {
  std::array<std::array<float, kCells>, kCells> cosines{};
  for (int frequency = 0; frequency < kCells; ++frequency) {
    for (int cell = 0; cell < kCells; ++cell) {
      const double scale = std::sqrt((frequency == 0 ? 1.0 : 2.0) / kCells);
      cosines[frequency][cell] =
          static_cast<float>(scale * std::cos(std::numbers::pi * (cell + 0.5) * frequency / kCells));
    }
  }
  return cosines;
}();

}  // namespace

Signature signatureOf(const Sample& sample) {
  std::array<float, kSignatureLength> sums{};
  for (int row = 0; row < kCells; ++row) {
    for (int column = 0; column < kCells; ++column) {
      const Triple lab = cellColour(sample, column, row);
      for (std::size_t i = 0; i < kSignatureLength; ++i) {
        const auto [channel, across, down] = kFrequencies[i];
        sums[i] += lab[channel] * kCosines[across][column] * kCosines[down][row];
      }
    }
  }
  Signature signature{};
  std::transform(sums.begin(), sums.end(), signature.begin(), [](float sum) {
    return static_cast<std::int8_t>(std::clamp(std::lround(sum / kSignatureStep), -127L, 127L));
  });
  return signature;
}

std::array<float, 3> meanColour(const Signature& signature) {
  constexpr float kScale = kSignatureStep / kCells;
  return {50 + signature[kLightness] * kScale, signature[kGreenRed] * kScale,
          signature[kBlueYellow] * kScale};
}

}  // namespace huetrail
