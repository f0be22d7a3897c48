#include "core/views/spots.hpp"

namespace huetrail {
namespace {

/// A spot is about 1 km across, a quarter of the room that a marker needs at the closest zoom.
constexpr double kSpotsPerDegree = 100;

std::uint64_t cellOf(double degrees) {
  return std::rint((std::clamp(degrees, -180.0, 180.0) + 180) * kSpotsPerDegree);
}

}  // namespace

Spots spotsOf(const Catalogue& catalogue, std::span<const PhotoIndex> photos) {
  const Family& towns = familyNamed("town");
  Spots found{{}, std::vector<std::int32_t>(photos.size(), -1)};
  std::unordered_map<std::uint64_t, std::int32_t> numbers;
  for (std::size_t at = 0; at < photos.size(); ++at) {
    const Row& row = catalogue.row(photos[at]);
    if (std::isnan(row.latitude) || std::isnan(row.longitude)) continue;
    const std::uint64_t town = catalogue.fact(photos[at], towns).value_or(0);
    const auto [entry, isNew] = numbers.try_emplace(
        town << 32 | cellOf(row.latitude) << 16 | cellOf(row.longitude), found.spots.size());
    if (isNew) found.spots.push_back({at, 0});
    ++found.spots[entry->second].count;
    found.spotOf[at] = entry->second;
  }
  return found;
}

}  // namespace huetrail
