// Which of the nodes below a page it offers.
#pragma once

#include "core/navigate/vicinity.hpp"

namespace huetrail {

struct Child {
  Node node;
  /// Those to name it by, where it is offered for their sake.
  Labels labels;
};

/// A dozen or two nodes below this one. First those one label away that tell `wanted` apart best, each
/// family for itself and none with nearly the whole node; then, if those are few, its other children.
std::vector<Child> firstChildren(const Vicinity& vicinity, const PhotoSet& wanted);

/// The children that hold a photo, largest first.
std::vector<Node> occupiedChildren(const LatticeView& view, const Node& node);

}  // namespace huetrail
