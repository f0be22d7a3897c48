// Every node of a lattice with its cover edges and reduced content, as either builder leaves it.
#pragma once

#include <stdexcept>

#include "core/lattice/intent_table.hpp"

namespace huetrail {

inline constexpr std::size_t kNoNodeLimit = std::numeric_limits<std::size_t>::max();

struct TooManyNodes : std::runtime_error {
  explicit TooManyNodes(std::size_t limit)
      : std::runtime_error("The lattice passes the limit of " + std::to_string(limit) + " nodes.") {}
};

class WholeLattice {
 public:
  /// From a node to one of its children, parents or photos.
  struct Link {
    NodeId from;
    std::uint32_t to;
  };

  /// `edges` lead from parent to child.
  WholeLattice(const Context& context, IntentTable intents, std::vector<std::uint32_t> extentSizes,
               std::vector<Link> edges);

  [[nodiscard]] NodeId nodeCount() const { return intents_.size(); }
  [[nodiscard]] std::size_t edgeCount() const { return children_.items.size(); }
  /// The node with exactly this intent.
  [[nodiscard]] std::optional<NodeId> find(const Labels& intent) const {
    return intents_.find(bits::of(intent, intents_.words()));
  }

  [[nodiscard]] Labels intent(NodeId node) const { return bits::toLabels(intents_[node]); }
  /// The extent itself is `context.extent(intent(node))`.
  [[nodiscard]] std::size_t extentSize(NodeId node) const { return extentSizes_[node]; }
  [[nodiscard]] std::span<const NodeId> children(NodeId node) const { return children_[node]; }
  [[nodiscard]] std::span<const NodeId> parents(NodeId node) const { return parents_[node]; }
  /// Definition 8: the photos whose key is the node's intent, in rising order.
  [[nodiscard]] std::span<const PhotoIndex> reducedContent(NodeId node) const { return contents_[node]; }

 private:
  /// One list for each node, end to end.
  struct Lists {
    void fill(NodeId nodeCount, const std::vector<Link>& links);
    std::span<const std::uint32_t> operator[](NodeId node) const {
      return std::span(items).subspan(starts[node], starts[node + 1] - starts[node]);
    }

    std::vector<std::uint32_t> starts;
    std::vector<std::uint32_t> items;
  };

  IntentTable intents_;
  std::vector<std::uint32_t> extentSizes_;
  Lists children_;
  Lists parents_;
  Lists contents_;
};

}  // namespace huetrail
