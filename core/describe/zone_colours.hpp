#pragma once

#include <array>

#include "core/describe/description.hpp"

namespace huetrail {

/// The depth of the four outer zones, as a share of the picture's side (section 3.3).
inline constexpr float kBorderShare = 0.15F;

/// Each colour term's share of each zone (Eq. 2), in the vocabulary's order. A pixel counts as far
/// as it is opaque, so a zone that is wholly transparent has no colour.
std::array<float, kColourLabelCount> zoneColours(const Sample& sample);

}  // namespace huetrail
