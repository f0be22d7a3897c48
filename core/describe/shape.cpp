#include "core/describe/shape.hpp"

#include <cmath>
#include <numbers>

#include "core/describe/partition.hpp"

namespace huetrail {
namespace {

/// In log10 of the pixel count: icon, web picture, screen, phone camera, large sensor.
constexpr std::array<Ramp, 4> kAreaRamps{{{4.3F, 4.8F}, {5.4F, 5.8F}, {6.2F, 6.5F}, {7.1F, 7.3F}}};
constexpr std::array<Ramp, 2> kOrientationRamps{{{0.42F, 0.47F}, {0.53F, 0.58F}}};
/// 4:3 measures 0.18, 16:9 measures 0.35 and 3:1 measures 0.59.
constexpr std::array<Ramp, 3> kElongationRamps{{{0.04F, 0.12F}, {0.36F, 0.44F}, {0.58F, 0.66F}}};

}  // namespace

std::array<float, kLookLabelCount - kFirstAreaLabel> shapeDegrees(int width, int height) {
  const double diagonalAngle = std::atan2(width, height);
  std::array<float, kLookLabelCount - kFirstAreaLabel> degrees{};
  auto* next = degrees.data();
  const auto append = [&](const auto& ramps, double measure) {
    for (const float degree : partition(ramps, static_cast<float>(measure))) *next++ = degree;
  };
  append(kAreaRamps, std::log10(static_cast<double>(width) * height));
  append(kOrientationRamps, (1 - std::cos(2 * diagonalAngle)) / 2);
  append(kElongationRamps, std::abs(4 * diagonalAngle / std::numbers::pi - 1));
  return degrees;
}

}  // namespace huetrail
