// The vocabulary of Eq. 1 and Eq. 9 to 11: in each zone 7 hues, 3 saturations and 4 intensities, each a
// label of its own, then the 12 shape labels.
#pragma once

#include "core/lattice/context.hpp"

namespace huetrail {

/// A context without photos, over those 82 labels.
Context withChannelLabels();

/// The degrees of those labels, followed by zeros. A colour term is a product of one hue, one saturation and
/// one intensity, so a channel's degree is the sum over the terms that have it, and needs no pixels.
Memberships separateChannels(const Memberships& memberships);

}  // namespace huetrail
