// Serves the pages that the user walks.
#pragma once

#include "core/navigate/neighbours.hpp"
#include "core/navigate/place.hpp"

namespace huetrail {

struct Page {
  Labels address;
  std::size_t count = 0;
  /// The start of the listing: more than a screen holds.
  Photos photos;
  /// Likely photos just outside the node.
  Photos nearby;
  std::vector<Neighbour> broader;
  /// The children offered first.
  std::vector<Neighbour> narrower;
};

class Navigator {
 public:
  explicit Navigator(const Catalogue& catalogue) : catalogue_(&catalogue), believer_(catalogue) {}

  /// Where the trail leads from the place's labels: it adds labels of the latest pick for as long as
  /// the node keeps most of the belief.
  Labels steer(const Place& place);
  Page page(const Place& place);
  /// All the node's photos, in the page's order.
  Photos listing(const Place& place);
  std::vector<Neighbour> allChildren(const Place& place);

  [[nodiscard]] const Catalogue& catalogue() const { return *catalogue_; }

 private:
  const Catalogue* catalogue_;
  Believer believer_;
};

}  // namespace huetrail
