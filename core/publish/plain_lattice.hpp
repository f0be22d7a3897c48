// The lattice as the fixed pages of section 4.2: one for each node, with its parents and its children.
#pragma once

#include "core/lattice/whole_lattice.hpp"

namespace huetrail {

struct PlainLink {
  NodeId node = 0;
  std::size_t count = 0;
  /// The labels that a child adds, or that a parent drops.
  Labels change;
  std::vector<PhotoIndex> samples;
};

struct PlainPage {
  Labels intent;
  std::size_t count = 0;
  /// The photos that none of the page's children has: the reduced content, then those of nodes left out.
  std::vector<PhotoIndex> own;
  /// Photos from further down, which stand for a node that has few of its own.
  std::vector<PhotoIndex> below;
  std::vector<PlainLink> parents;
  std::vector<PlainLink> children;
};

/// The photos with their keys and, by name, their innermost subjects.
Context plainContext(std::span<const Labels> keys, std::span<const std::vector<std::string>> subjects);

/// Whichever way a visitor goes down through nodes that hold a photo, some page shows it as its own.
class PlainLattice {
 public:
  /// Leaves out the smallest nodes until at most `maxPages` are left.
  PlainLattice(Context context, std::size_t maxPages);

  /// Page 0 is the top.
  [[nodiscard]] NodeId pageCount() const { return lattice_.nodeCount(); }
  /// A node with fewer photos has no page. At 1, no node that holds a photo is left out.
  [[nodiscard]] std::size_t minExtent() const { return minExtent_; }
  [[nodiscard]] PlainPage page(NodeId node) const;
  /// For a caption: subjects first, then colours, then shapes, and "dog" without "animal".
  [[nodiscard]] std::vector<std::string> namesOf(const Labels& labels) const;

 private:
  [[nodiscard]] int placeOf(Label label) const;
  [[nodiscard]] Labels worded(const Labels& labels) const;
  [[nodiscard]] Labels gain(NodeId parent, NodeId child) const;
  [[nodiscard]] std::vector<NodeId> childrenInOrder(NodeId node) const;
  [[nodiscard]] std::vector<PhotoIndex> ownPhotos(NodeId node) const;
  [[nodiscard]] std::vector<PhotoIndex> represent(NodeId node) const;

  Context context_;
  std::size_t minExtent_;
  WholeLattice lattice_;
  /// By node: the few photos that stand for it, the most fitting first.
  std::vector<std::vector<PhotoIndex>> representations_;
};

}  // namespace huetrail
