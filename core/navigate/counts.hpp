// How many photos each next step would leave.
#pragma once

#include "core/navigate/place.hpp"

namespace huetrail {

struct LabelCount {
  Label label;
  std::size_t count;
};

/// The dates, cameras and folders of the place's photos.
std::vector<LabelCount> factCounts(const Catalogue& catalogue, const Place& place);

struct PaintCounts {
  /// The photos that match the place's painting.
  std::size_t matching = 0;
  /// By place in the palette: those that would match with that paint in the zone.
  std::vector<std::uint32_t> withPaint;
};

PaintCounts paintCounts(const Catalogue& catalogue, const Place& place, std::size_t zone);

}  // namespace huetrail
