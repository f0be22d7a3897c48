#include "core/navigate/place.hpp"

#include "core/navigate/neighbours.hpp"

namespace huetrail {
namespace {

LatticeView viewOf(const Catalogue& catalogue, const Place& place) {
  return {catalogue.context(), place.within ? catalogue.visible() & *place.within : catalogue.visible(),
          united(labelsOf(Key().set()), place.labels)};
}

}  // namespace

Position::Position(const Catalogue& catalogue, const Place& place) : view(viewOf(catalogue, place)) {
  PhotoSet extent = view.photos();
  Labels kept;
  for (auto label = place.labels.rbegin(); label != place.labels.rend(); ++label) {
    if (extent.countShared(catalogue.context().column(*label)) == 0) continue;
    extent &= catalogue.context().column(*label);
    kept.insert(kept.begin(), *label);
  }
  node = view.node(kept);
  address = addressOf(view, node, kept);
}

}  // namespace huetrail
