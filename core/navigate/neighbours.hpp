// Which of a node's neighbours a page offers, and the photos that stand for each.
#pragma once

#include "core/lattice/lattice_view.hpp"
#include "core/navigate/belief.hpp"

namespace huetrail {

struct Neighbour {
  /// The labels that name it.
  Labels address;
  /// What its address gains or loses, against that of the page.
  Labels change;
  std::size_t count = 0;
  Photos samples;
};

/// A few labels that lead to the node, from `known` where possible. It keeps the dates, cameras and
/// folders of `known` even where the colours imply them, since the user asked for those by name.
Labels addressOf(const LatticeView& view, const Node& node, const Labels& known);

/// A dozen nodes below this one: first those one colour label away that cover most of `wanted` between
/// them, without holding nearly the whole node; then its other children.
std::vector<Node> firstChildren(const LatticeView& view, const Node& node, PhotoSet wanted);

/// The children that hold a photo, largest first.
std::vector<Node> occupiedChildren(const LatticeView& view, const Node& node);

/// Describes the neighbours of one page, and gives no photo to two of them while others are left.
class Sampler {
 public:
  /// With a belief, samples are the likeliest photos. Without, they follow section 4.2: a node's reduced
  /// content, then the clearest cases from nodes near below it.
  Sampler(const Catalogue& catalogue, const LatticeView& view, Labels address, const Belief* belief);

  /// Photos that are on the page already, or were passed over, are samples only for want of others.
  void reserve(const PhotoSet& photos) { used_ |= photos; }
  /// Samples come from outside `except` where they can.
  Neighbour describe(const Node& node, const PhotoSet& except = {});

 private:
  [[nodiscard]] float typicality(PhotoIndex photo, const Labels& address, std::size_t ownLabels) const;

  const Catalogue* catalogue_;
  const LatticeView* view_;
  Labels address_;
  const Belief* belief_;
  PhotoSet used_;
  PhotoSet sampled_;
};

}  // namespace huetrail
