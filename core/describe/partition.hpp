#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "core/describe/vocabulary.hpp"

namespace huetrail {

/// The stretch of a scale over which one label gives way to the next.
struct Ramp {
  float from;
  float to;

  [[nodiscard]] constexpr float at(float value) const {
    return std::clamp((value - from) / (to - from), 0.0F, 1.0F);
  }
};

/// The trapezoids between rising ramps that do not overlap. The degrees sum to 1.
template <std::size_t N>
constexpr std::array<float, N + 1> partition(const std::array<Ramp, N>& ramps, float value) {
  std::array<float, N + 1> degrees{1};
  for (std::size_t i = 0; i < N; ++i) {
    degrees[i + 1] = ramps[i].at(value);
    degrees[i] -= degrees[i + 1];
  }
  return degrees;
}

inline std::uint8_t toMembership(float degree) {
  return static_cast<std::uint8_t>(std::lround(degree * kFullMembership));
}

}  // namespace huetrail
