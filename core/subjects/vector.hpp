// What the model makes of a picture, as it is stored.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

namespace huetrail {

/// Part of the stored format. A model of another width needs a record of its own.
inline constexpr int kVectorLength = 768;

/// A unit vector, whose component i is `scale * values[i]`. Sentences have theirs in the same space.
struct SubjectVector {
  std::array<std::int8_t, kVectorLength> values;
  float scale;

  static SubjectVector of(std::span<const float, kVectorLength> direction) {
    float largest = 1e-20F;
    for (const float value : direction) largest = std::max(largest, std::abs(value));
    SubjectVector vector{};
    float squares = 0;
    for (int i = 0; i < kVectorLength; ++i) {
      const float rounded = std::nearbyint(direction[i] * 127 / largest);
      vector.values[i] = static_cast<std::int8_t>(rounded);
      squares += rounded * rounded;
    }
    vector.scale = squares > 0 ? 1 / std::sqrt(squares) : 0;
    return vector;
  }

  /// A damaged record may not be.
  bool isSound() const { return scale > 0 && scale < 1; }

  float cosine(const SubjectVector& other) const {
    std::int32_t sum = 0;
    for (int i = 0; i < kVectorLength; ++i) sum += values[i] * other.values[i];
    return static_cast<float>(sum) * scale * other.scale;
  }
};
static_assert(sizeof(SubjectVector) == kVectorLength + sizeof(float));

}  // namespace huetrail
