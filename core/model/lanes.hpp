// The model works on eight tokens at once, one in each lane, so no step needs a sum across a vector.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace huetrail::model {

inline constexpr int kLanes = 8;

using Floats = float __attribute__((vector_size(32)));
using Ints = std::int32_t __attribute__((vector_size(32)));

inline Floats splat(float value) { return Floats{} + value; }
inline Floats toFloats(Ints values) { return __builtin_convertvector(values, Floats); }
inline Floats larger(Floats a, Floats b) { return a < b ? b : a; }
inline Floats magnitude(Floats values) { return Floats(Ints(values) & 0x7fffffff); }

/// Adding this leaves a small number's nearest integer in the low bits of the float.
inline constexpr float kRounder = 0x1.8p23F;

/// Right in the low 22 bits, for values that fit them.
inline Ints lowBitsOfNearest(Floats values) { return Ints(values + kRounder); }

/// Two 16-bit integers in each lane.
inline Ints pairOf(Floats low, Floats high) {
  return (lowBitsOfNearest(low) & 0xffff) | lowBitsOfNearest(high) << 16;
}

/// Within 1 part in 10,000, and the same on every target, which a library's `exp` is not.
inline Floats twoToThe(Floats power) {
  power = -larger(-larger(power, splat(-60)), splat(-60));
  const Floats shifted = power + kRounder;
  const Floats rest = power - (shifted - kRounder);
  const Floats near = ((0.05517167F * rest + 0.24261113F) * rest + 0.69326097F) * rest + 0.99992806F;
  return Floats(Ints(near) + (Ints(shifted) << 23));
}

/// The greatest magnitude in each lane. It is never zero, so it can divide.
inline Floats largestOf(std::span<const Floats> values) {
  Floats largest = splat(1e-20F);
  for (const Floats& value : values) largest = larger(largest, magnitude(value));
  return largest;
}

/// Numbers for each token, in groups of eight tokens. Spare lanes of the last group hold no meaning.
class Tokens {
 public:
  Tokens() = default;
  Tokens(int count, int width) { reshape(count, width); }

  void reshape(int count, int width) {
    count_ = count;
    width_ = width;
    if (const std::size_t size = groups() * width; size > values_.size()) values_.resize(size);
  }

  int count() const { return count_; }
  int width() const { return width_; }
  int groups() const { return (count_ + kLanes - 1) / kLanes; }
  std::span<Floats> group(int index) { return std::span(values_).subspan(index * width_, width_); }
  std::span<const Floats> group(int index) const {
    return std::span(values_).subspan(index * width_, width_);
  }
  float at(int token, int channel) const { return group(token / kLanes)[channel][token % kLanes]; }
  void set(int token, int channel, float value) { group(token / kLanes)[channel][token % kLanes] = value; }

 private:
  int count_ = 0;
  int width_ = 0;
  std::vector<Floats> values_;
};

}  // namespace huetrail::model
