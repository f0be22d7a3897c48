#pragma once

#include <array>
#include <cstdint>

#include "core/describe/vocabulary.hpp"

namespace huetrail {

/// The side of the square to which a photo is reduced, whatever its aspect, before it is described.
inline constexpr int kSampleSide = 64;

/// An upright photo as sRGB rows of red, green, blue and alpha. Alpha is not premultiplied.
using Sample = std::array<std::uint8_t, kSampleSide * kSampleSide * 4>;

/// A photo's colour layout: the low frequencies of its 8x8 CIELAB miniature.
inline constexpr std::size_t kSignatureLength = 64;
using Signature = std::array<std::int8_t, kSignatureLength>;

/// All that is kept of a photo's pixels. Its bytes are stored as they stand.
struct Description {
  Memberships memberships;
  Signature signature;
};
static_assert(sizeof(Description) == kLookLabelCount + kSignatureLength);

/// `width` and `height` are those of the upright original.
Description describe(const Sample& sample, int width, int height);

}  // namespace huetrail
