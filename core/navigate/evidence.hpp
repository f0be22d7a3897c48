// What one choice says of each photo: how likely the user was to make it with that photo in mind.
#pragma once

#include "core/navigate/catalogue.hpp"
#include "core/navigate/colour_mix.hpp"

namespace huetrail {

using Photos = std::vector<PhotoIndex>;

/// A pick among the tiles that were on screen or, without one, "None of these".
struct Choice {
  std::optional<PhotoIndex> picked;
  Photos shown;

  bool operator==(const Choice&) const = default;
};

/// For each of two kinds of user. Scaled to lie around 1, so that a float holds the product of a dozen.
struct Likelihood {
  float byLayout = 1;
  float byColours = 1;
};

/// By photo index.
using Evidence = std::vector<Likelihood>;

/// Extends the evidence to all photos. Descriptions never change, so what it holds already stays true.
void weigh(const Choice& choice, const Catalogue& catalogue, std::span<const ColourMix> colourMixes,
           Evidence& evidence);

}  // namespace huetrail
