// AddIntent, van der Merwe, Obiedkov and Kourie's form of Godin's insertion. A new intent goes just above
// its generator, the highest node that has all of it. Its parents are its largest intersections with the
// generator's parents, and those that are new are inserted in the same way.
#include "core/lattice/incremental_lattice.hpp"

#include <functional>

#include "core/lattice/lattice_view.hpp"

namespace huetrail {

IncrementalLattice::IncrementalLattice(const Context& vocabulary, std::size_t maxNodes)
    : maxNodes_(maxNodes), intents_(vocabulary.labelCount()) {
  for (Label label = 0; label < vocabulary.labelCount(); ++label) context_.addLabel(vocabulary.nameOf(label));
}

void IncrementalLattice::insert(const Labels& key) {
  if (key.size() == context_.labelCount()) bottomIsEmpty_ = false;
  const NodeId node = nodeFor(key);
  if (!std::exchange(nodes_[node].occupied, true)) ++occupiedCount_;
  nodeOfPhoto_.push_back(node);
  context_.add(key);
}

NodeId IncrementalLattice::nodeFor(const Labels& key) {
  const bits::Set intent = bits::of(key, intents_.words());
  if (const auto known = intents_.find(intent)) return *known;
  const PhotoSet extent = context_.extent(key);
  if (!extent.empty()) return nodeAbove(nodeOfPhoto_[extent.first()], intent);

  // The generator is the empty bottom, so the context's columns stand in for its parents.
  std::vector<Meet> meets;
  for (const Node& parent : LatticeView(context_).parents({extent, key}))
    meets.push_back({bits::of(parent.intent, intents_.words()), nodeOfPhoto_[parent.extent.first()]});
  return addNode(intent, meets);
}

NodeId IncrementalLattice::nodeAbove(NodeId below, const bits::Set& intent) {
  if (const auto known = intents_.find(intent)) return *known;
  const NodeId generator = highestWith(intent, below);
  const NodeId node = addNode(intent, largestMeets(intent, generator));
  std::vector<NodeId>& parents = nodes_[generator].parents;
  std::erase_if(parents, [&](NodeId parent) { return bits::isSubset(intents_[parent], intent); });
  parents.push_back(node);
  return node;
}

NodeId IncrementalLattice::addNode(const bits::Set& intent, const std::vector<Meet>& meets) {
  Vertex vertex;
  vertex.parents.reserve(meets.size());
  for (const Meet& meet : meets) vertex.parents.push_back(nodeAbove(meet.below, meet.intent));
  nodes_.push_back(std::move(vertex));
  if (nodeCount() > maxNodes_) throw TooManyNodes(maxNodes_);
  return intents_.insert(intent).first;
}

NodeId IncrementalLattice::highestWith(const bits::Set& intent, NodeId start) const {
  for (NodeId node = start;;) {
    const std::vector<NodeId>& parents = nodes_[node].parents;
    const auto higher = std::ranges::find_if(
        parents, [&](NodeId parent) { return bits::isSubset(intent, intents_[parent]); });
    if (higher == parents.end()) return node;
    node = *higher;
  }
}

auto IncrementalLattice::largestMeets(const bits::Set& intent, NodeId generator) const -> std::vector<Meet> {
  std::vector<Meet> meets;
  bits::Set shared(intent.size());
  for (const NodeId parent : nodes_[generator].parents) {
    std::ranges::transform(intent, intents_[parent], shared.begin(), std::bit_and());
    if (std::ranges::any_of(meets, [&](const Meet& meet) { return bits::isSubset(shared, meet.intent); }))
      continue;
    std::erase_if(meets, [&](const Meet& meet) { return bits::isSubset(meet.intent, shared); });
    meets.push_back({shared, parent});
  }
  return meets;
}

WholeLattice IncrementalLattice::whole() const {
  IntentTable intents = intents_;
  std::vector<std::uint32_t> extentSizes;
  std::vector<WholeLattice::Link> edges;
  std::vector<bool> hasChild(nodes_.size());
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    extentSizes.push_back(context_.extent(bits::toLabels(intents_[node])).size());
    for (const NodeId parent : nodes_[node].parents) {
      edges.push_back({parent, node});
      hasChild[parent] = true;
    }
  }
  if (bottomIsEmpty_) {
    const NodeId bottom = intents.insert(bits::of(context_.intent({}), intents.words())).first;
    extentSizes.push_back(0);
    for (NodeId node = 0; node < bottom; ++node) {
      if (!hasChild[node]) edges.push_back({node, bottom});
    }
  }
  return {context_, std::move(intents), std::move(extentSizes), std::move(edges)};
}

}  // namespace huetrail
