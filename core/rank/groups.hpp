// Groups of like photos, one set for each way of picking. In a large library a pick is weighed for the
// groups' centres, and then only for the photos of the best groups.
#pragma once

#include "core/catalogue/stored.hpp"
#include "core/rank/features.hpp"

namespace huetrail {

/// A photo's group, by way. These bytes are stored as they stand, as are those of a centre.
using Groups = std::array<std::uint16_t, kWays.size()>;
inline constexpr std::uint16_t kNoGroup = UINT16_MAX;

/// The mean of a group's photos.
struct Centre {
  Look look;
  ColourMix mix;
  Gist gist;

  [[nodiscard]] Features features(Way way) const { return {look, mix, way == kBySubject ? &gist : nullptr}; }
};

using Centres = std::array<std::vector<Centre>, kWays.size()>;

/// By k-means. For subjects, each of the sample must have a gist.
std::vector<Centre> centresOf(std::span<const Features> sample, Way way, std::size_t count);

std::vector<Groups> groupsOf(std::span<const Features> photos, const Centres& centres);

}  // namespace huetrail
