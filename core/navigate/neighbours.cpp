#include "core/navigate/neighbours.hpp"

#include <iterator>
#include <utility>

#include "core/navigate/cheapest.hpp"

namespace huetrail {
namespace {

constexpr std::size_t kFirstChildCount = 12;
constexpr std::size_t kSampleCount = 2;
/// A child with more of its parent than this hardly narrows anything.
constexpr double kNearlyAll = 0.8;
/// The membership that a sample must gain to make up for being filed one step farther down.
constexpr float kStepCost = 0.1F;

}  // namespace

Labels addressOf(const LatticeView& view, const Node& node, const Labels& known) {
  Labels facts = known;
  std::erase_if(facts, [&](Label label) { return label < kLookLabelCount || !has(node.intent, label); });
  return united(view.shortName(node, known), facts);
}

std::vector<Node> occupiedChildren(const LatticeView& view, const Node& node) {
  std::vector<std::pair<std::size_t, Node>> sized;
  for (Node& child : view.children(node)) {
    if (const std::size_t size = child.extent.size()) sized.emplace_back(size, std::move(child));
  }
  std::stable_sort(sized.begin(), sized.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<Node> children;
  children.reserve(sized.size());
  for (auto& [size, child] : sized) children.push_back(std::move(child));
  return children;
}

std::vector<Node> firstChildren(const LatticeView& view, const Node& node, PhotoSet wanted) {
  struct Candidate {
    Label label;
    PhotoSet extent;
    std::size_t size;
    /// How much of `wanted` it held when last counted. That can only fall.
    std::size_t covers;
  };
  std::vector<Candidate> candidates;
  const double most = kNearlyAll * node.extent.size();
  for (Label label = 0; label < kColourLabelCount; ++label) {
    PhotoSet extent = node.extent & view.context().column(label);
    const std::size_t size = extent.size();
    if (size > 0 && size <= most) candidates.push_back({label, std::move(extent), size, size});
  }

  std::vector<Node> chosen;
  const auto isOffered = [&](const PhotoSet& extent) {
    return std::any_of(chosen.begin(), chosen.end(),
                       [&](const Node& each) { return extent.isSubsetOf(each.extent); });
  };
  while (chosen.size() < kFirstChildCount && !candidates.empty()) {
    const auto next = std::ranges::max_element(
        candidates, {}, [](const Candidate& each) { return std::pair(each.covers, each.size); });
    if (const std::size_t covers = next->extent.countShared(wanted);
        covers < std::exchange(next->covers, covers))
      continue;
    wanted -= next->extent;
    chosen.push_back(view.node(united(node.intent, {next->label})));
    std::erase_if(candidates,
                  [&](const Candidate& each) { return each.extent.isSubsetOf(chosen.back().extent); });
  }
  if (chosen.size() == kFirstChildCount) return chosen;
  for (Node& child : occupiedChildren(view, node)) {
    if (chosen.size() < kFirstChildCount && !isOffered(child.extent)) chosen.push_back(std::move(child));
  }
  return chosen;
}

Sampler::Sampler(const Catalogue& catalogue, const LatticeView& view, Labels address, const Belief* belief)
    : catalogue_(&catalogue), view_(&view), address_(std::move(address)), belief_(belief) {}

// Each label beyond the node's own files a photo one step farther below it. Going by that alone would
// choose the photos with the fewest colours, which show least of what the node is about.
float Sampler::typicality(PhotoIndex photo, const Labels& address, std::size_t ownLabels) const {
  int weakest = kFullMembership;
  for (const Label label : address) {
    if (label < kLookLabelCount)
      weakest = std::min<int>(weakest, catalogue_->description(photo).memberships[label]);
  }
  const std::size_t stepsBelow = catalogue_->key(photo).size() - ownLabels;
  return static_cast<float>(weakest) / kFullMembership + (stepsBelow == 0 ? 1 : -kStepCost * stepsBelow);
}

Neighbour Sampler::describe(const Node& node, const PhotoSet& except) {
  Neighbour neighbour{addressOf(*view_, node, address_), {}, node.extent.size(), {}};
  std::copy_if(address_.begin(), address_.end(), std::back_inserter(neighbour.change),
               [&](Label label) { return !has(node.intent, label); });
  if (neighbour.change.empty()) {
    std::copy_if(neighbour.address.begin(), neighbour.address.end(), std::back_inserter(neighbour.change),
                 [&](Label label) { return !has(address_, label); });
  }

  const std::size_t ownLabels = lookPart(node.intent).size();
  const PhotoSet own = node.extent - except;
  const auto costOf = [&](PhotoIndex photo) {
    return -(belief_ != nullptr ? (*belief_)[photo] : typicality(photo, neighbour.address, ownLabels));
  };
  for (const PhotoSet& photos : {own - used_, (own & used_) - sampled_, own & sampled_}) {
    if (!neighbour.samples.empty() && photos.isSubsetOf(sampled_)) break;
    for (const PhotoIndex photo : cheapest(photos, kSampleCount - neighbour.samples.size(), costOf))
      neighbour.samples.push_back(photo);
    if (neighbour.samples.size() == kSampleCount) break;
  }
  for (const PhotoIndex photo : neighbour.samples) {
    used_.insert(photo);
    sampled_.insert(photo);
  }
  return neighbour;
}

}  // namespace huetrail
