// Parts tiles in order of time into the months, events and days of the timeline.
#pragma once

#include "core/views/events.hpp"

namespace huetrail {

/// A run of tiles. Its dates are as exact as its photos', down to the day, and empty for undated ones.
struct Period {
  std::size_t from;
  std::size_t to;
  std::string earliest;
  std::string latest;
  /// Of photos, where a stack is one tile.
  std::size_t count;
};

/// The tiles under one heading.
struct Section {
  Period period;
  /// As "2019-07", or "2019" for photos of no known month, where one begins here.
  std::optional<std::string> month;
  /// One that begins here.
  std::optional<std::pair<Event, Period>> event;
};

/// The undated photos must stand together. `counts` tells how many photos each tile stands for.
std::vector<Section> sectionsOf(const Catalogue& catalogue, std::span<const PhotoIndex> photos,
                                std::span<const std::uint32_t> counts);

}  // namespace huetrail
