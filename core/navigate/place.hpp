#pragma once

#include "core/lattice/lattice_view.hpp"
#include "core/navigate/belief.hpp"

namespace huetrail {

enum class Order : std::uint8_t { kLook, kNewest, kOldest };

/// Where the user is. A page is a function of the catalogue and this.
struct Place {
  Labels labels;
  Trail trail;
  Order order = Order::kLook;
  /// Puts first the photos taken nearest in time to this one.
  std::optional<PhotoIndex> around;
  /// The photos that a search by name found.
  std::optional<PhotoSet> within;
};

/// A place's node, in the lattice of the photos in play, the vocabulary, and the facts asked for.
struct Position {
  /// Labels that would leave no photo are dropped, colours before facts, so no page is empty.
  Position(const Catalogue& catalogue, const Place& place);

  LatticeView view;
  Node node;
  Labels address;
};

}  // namespace huetrail
