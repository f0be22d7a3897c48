// The one place that says when two pictures are the same.
#pragma once

#include "core/likeness/fingerprint.hpp"
#include "core/likeness/shot.hpp"

namespace huetrail {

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

/// Whether what is known of their files rules out that they are copies.
bool areToldApart(const Likeness& a, const Likeness& b);

/// Whether one could be the other, resized or recompressed. Both must be telling.
bool areCopies(const Likeness& a, const Likeness& b);

/// Whether they are frames of one burst. Both must be telling.
bool areOfOneBurst(const Likeness& a, const Likeness& b);

/// Whether they show one scene at one time at two exposures, as the frames of a bracket do.
bool areOfOneBracket(const Likeness& a, const Likeness& b);

/// Whether they could be one shot, developed twice: a RAW file's preview and the camera's JPEG.
bool looksTheSame(const Description& a, const Description& b);

}  // namespace huetrail
