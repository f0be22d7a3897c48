#include "core/navigate/counts.hpp"

namespace huetrail {

std::vector<LabelCount> factCounts(const Catalogue& catalogue, const Place& place) {
  const Context& context = catalogue.context();
  std::vector<std::size_t> counts(context.labelCount());
  Position(catalogue, place).node.extent.forEach([&](PhotoIndex photo) {
    for (const Label label : context.row(photo)) ++counts[label];
  });
  std::vector<LabelCount> facts;
  for (Label label = kLookLabelCount; label < counts.size(); ++label) {
    if (counts[label] > 0) facts.push_back({label, counts[label]});
  }
  return facts;
}

PaintCounts paintCounts(const Catalogue& catalogue, const Place& place, std::size_t zone) {
  Painting otherZones = place.trail.painting;
  otherZones.at(zone).reset();
  PaintCounts counts{0, std::vector<std::uint32_t>(palette().size())};
  Position(catalogue, place).node.extent.forEach([&](PhotoIndex photo) {
    const Memberships& memberships = catalogue.description(photo).memberships;
    if (!matches(memberships, otherZones)) return;
    counts.matching += matches(memberships, place.trail.painting) ? 1 : 0;
    for (std::size_t paint = 0; paint < counts.withPaint.size(); ++paint)
      counts.withPaint[paint] += matches(memberships, zone, paint) ? 1 : 0;
  });
  return counts;
}

}  // namespace huetrail
