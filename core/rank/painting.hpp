// What the user remembers of each zone's colour, and how well a photo agrees.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/describe/colour_terms.hpp"

namespace huetrail {

/// One colour term, or a family of them such as any blue.
struct Paint {
  std::string name;
  /// Its terms run from this one.
  std::size_t firstTerm;
  std::size_t termCount;
  Rgb swatch;
};

/// The 32 terms in their own order, then the families.
const std::vector<Paint>& palette();
std::optional<std::size_t> paintNamed(const std::string& name);

/// Each zone's place in the palette, if it is painted.
using Painting = std::array<std::optional<std::size_t>, kZoneCount>;

bool isBlank(const Painting& painting);

/// Whether the paint covers enough of the zone for people to name the zone by it, or is its one accent.
bool matches(const Memberships& memberships, std::size_t zone, std::size_t paint);
bool matches(const Memberships& memberships, const Painting& painting);

/// Up to 1 where each painted zone is wholly of its paint. Kindred colours count a little, so that
/// near misses rank over the rest; it is never 0.
float agreement(const Memberships& memberships, const Painting& painting);

}  // namespace huetrail
