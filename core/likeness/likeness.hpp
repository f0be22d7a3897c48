// The one place that says when two pictures are the same.
#pragma once

#include <optional>

#include "core/likeness/fingerprint.hpp"

namespace huetrail {

/// What is known of a photo besides its pixels.
struct Shot {
  /// In seconds, by the camera's clock.
  std::optional<double> moment;
  /// Equal for equal cameras.
  std::size_t camera = 0;
  Size size;
  double bytes = 0;
  /// How many kinds of metadata it has.
  int facts = 0;

  bool operator==(const Shot&) const = default;
};

struct Likeness {
  Fingerprint fingerprint;
  Signature signature{};
  Shot shot;

  bool operator==(const Likeness&) const = default;
};

/// The frames of a burst follow one another within this many seconds.
inline constexpr double kBurstGap = 3;

/// A blank or dark frame is like any other, so it is taken for a copy or neighbour of none.
bool isTelling(const Fingerprint& fingerprint);

/// Whether one could be the other, resized or recompressed. Both must be telling.
bool areCopies(const Likeness& a, const Likeness& b);

/// Whether they are frames of one burst. Both must be telling.
bool areOfOneBurst(const Likeness& a, const Likeness& b);

/// Whether they could be one shot, developed twice: a RAW file's preview and the camera's JPEG.
bool looksTheSame(const Description& a, const Description& b);

}  // namespace huetrail
