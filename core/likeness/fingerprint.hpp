// What stays of a picture when it is shrunk, recompressed or saved again.
#pragma once

#include "core/describe/description.hpp"
#include "core/image/picture.hpp"

namespace huetrail {

inline constexpr std::size_t kDetailCount = 256;

/// Its bytes are stored as they stand.
struct Fingerprint {
  /// The lowest cosine frequencies of the picture's brightness, each times its frequency, so that the
  /// words on a page count for as much as its margins. Scaled to fill a byte.
  std::array<std::int8_t, kDetailCount> details{};
  /// The details' mean size before scaling. Of a blank or dark frame only noise is left.
  float contrast = 0;
  /// Comparable among pictures of one scene and size, and over `contrast` among any.
  float sharpness = 0;
  std::uint16_t shortSide = 0;
  /// Nearly all pale and colourless, as a page is.
  std::uint16_t isPaper = 0;

  bool operator==(const Fingerprint&) const = default;
};

/// The sample is the thumbnail's, and opaque.
Fingerprint fingerprintOf(const Picture& thumbnail, const Sample& sample);

/// Of their details: 1 for one picture, and about 0 for unrelated ones.
float correlation(const Fingerprint& a, const Fingerprint& b);

/// How two like pictures differ from place to place, in the units of `contrast`.
struct Difference {
  /// Where it is largest.
  float peak;
  /// Three quarters of the picture stay under this.
  float usual;
};

Difference differenceOf(const Fingerprint& a, const Fingerprint& b);

}  // namespace huetrail
