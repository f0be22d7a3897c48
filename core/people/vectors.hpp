// Comparing faces, and groups of them.
#pragma once

#include <bit>

#include "core/people/face.hpp"

namespace huetrail::people {

/// The cosine of two faces. Of two means it is the mean cosine of all their pairs, which is average linkage.
float likeness(const Vector& a, const Vector& b);

class Sum {
 public:
  void add(const Vector& vector) {
    for (std::size_t at = 0; at < kVectorLength; ++at) sums_[at] += vector[at];
    ++count_;
  }
  [[nodiscard]] Vector mean() const;
  [[nodiscard]] int count() const { return count_; }

 private:
  std::array<std::int32_t, kVectorLength> sums_{};
  int count_ = 0;
};

/// On which side of 256 planes a vector lies. It rules out 98 pairs in 100, at a fifth of the cost of a
/// cosine.
using Sketch = std::array<std::uint64_t, 4>;

Sketch sketchOf(const Vector& vector);

/// Strangers differ in about 128 bits, and faces with a cosine of 0.5 in 85, give or take 7.
inline bool mayBeAlike(const Sketch& a, const Sketch& b) {
  return std::popcount(a[0] ^ b[0]) + std::popcount(a[1] ^ b[1]) + std::popcount(a[2] ^ b[2]) +
             std::popcount(a[3] ^ b[3]) <=
         104;
}

}  // namespace huetrail::people
