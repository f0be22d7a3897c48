// The lattice built one photo at a time, as the paper builds it.
#pragma once

#include "core/lattice/whole_lattice.hpp"

namespace huetrail {

class IncrementalLattice {
 public:
  /// A lattice without photos, over the labels of `vocabulary`.
  explicit IncrementalLattice(const Context& vocabulary, std::size_t maxNodes = kNoNodeLimit);

  /// Throws TooManyNodes, after which the lattice is of no further use.
  void insert(const Labels& key);

  /// The photos inserted so far.
  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] std::size_t nodeCount() const { return nodes_.size() + (bottomIsEmpty_ ? 1 : 0); }
  /// The nodes whose reduced content holds a photo.
  [[nodiscard]] std::size_t occupiedCount() const { return occupiedCount_; }
  [[nodiscard]] WholeLattice whole() const;

 private:
  struct Vertex {
    std::vector<NodeId> parents;
    bool occupied = false;
  };
  /// The intent of a parent to be, and a node known to lie at or below it.
  struct Meet {
    bits::Set intent;
    NodeId below;
  };

  NodeId nodeFor(const Labels& key);
  NodeId nodeAbove(NodeId below, const bits::Set& intent);
  NodeId addNode(const bits::Set& intent, const std::vector<Meet>& meets);
  [[nodiscard]] NodeId highestWith(const bits::Set& intent, NodeId start) const;
  [[nodiscard]] std::vector<Meet> largestMeets(const bits::Set& intent, NodeId generator) const;

  Context context_;
  std::size_t maxNodes_;
  /// An empty bottom node is not stored: nearly every photo is a parent of it, and no insertion should
  /// have to go through them all.
  bool bottomIsEmpty_ = true;
  IntentTable intents_;
  std::vector<Vertex> nodes_;
  std::vector<NodeId> nodeOfPhoto_;
  std::size_t occupiedCount_ = 0;
};

}  // namespace huetrail
