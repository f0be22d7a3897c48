#include "core/navigate/children.hpp"

#include <cmath>
#include <utility>

namespace huetrail {
namespace {

constexpr std::size_t kFewestChildren = 12;
/// Labels are chosen by no more than this many of the wanted photos.
constexpr std::size_t kSampleSize = 3000;
/// A photo that some child holds already still counts for this much, since the user may not know it by that.
constexpr float kWeightOnceHeld = 0.3F;
/// A child with more of its parent than this hardly narrows anything.
constexpr double kNearlyAll = 0.8;

/// By family, the labels that narrow the node. "animal" is passed over where nearly all of it is "dog".
std::map<std::string_view, Labels> narrowingLabels(const Vicinity& vicinity) {
  const Context& context = vicinity.view().context();
  const double most = kNearlyAll * vicinity.node().extent.size();
  const auto narrows = [&](Label label) {
    return vicinity.count(label) > 0 && vicinity.count(label) <= most;
  };
  std::vector<bool> isPassedOver(context.labelCount());
  for (const Label label : vicinity.view().labels()) {
    const auto outer = context.outer(label);
    if (outer && vicinity.count(label) > kNearlyAll * vicinity.count(*outer)) isPassedOver[*outer] = true;
  }
  std::map<std::string_view, Labels> labels;
  for (const Label label : vicinity.view().labels()) {
    const Family& family = context.familyOf(label);
    if (family.offered > 0 && narrows(label) && !isPassedOver[label]) labels[family.name].push_back(label);
  }
  return labels;
}

/// By label, those of an even sample of some photos that have it. They are numbered within the sample.
using SampledColumns = std::vector<std::vector<std::uint16_t>>;

SampledColumns sampledColumns(const Vicinity& vicinity, const PhotoSet& photos) {
  const Context& context = vicinity.view().context();
  const std::vector<PhotoIndex> sample = photos.sample(kSampleSize);
  SampledColumns columns(context.labelCount());
  for (const Label label : vicinity.view().labels()) {
    if (context.familyOf(label).offered == 0 || vicinity.count(label) == 0) continue;
    const PhotoSet& column = context.column(label);
    for (std::size_t at = 0; at < sample.size(); ++at) {
      if (column.contains(sample[at])) columns[label].push_back(at);
    }
  }
  return columns;
}

// Each next label is the one that tells most: the weight of the wanted photos that it holds, times the bits
// that following it gains. For a fuzzy label the bits are squared, which prefers "dog" to "animal": each
// step down by such labels may lose the photo, so the fewer the better.
Labels mostTelling(const Vicinity& vicinity, Labels labels, const SampledColumns& wanted) {
  const double size = vicinity.node().extent.size();
  std::vector<float> weights(kSampleSize, 1);
  const auto worthOf = [&](Label label) {
    float weight = 0;
    for (const std::uint16_t photo : wanted[label]) weight += weights[photo];
    const double bits = std::log2(size / vicinity.count(label));
    const bool isFuzzy = vicinity.view().context().familyOf(label).isFuzzy;
    return std::pair(weight * (isFuzzy ? bits * bits : bits), vicinity.count(label));
  };
  std::vector<std::pair<double, std::size_t>> worths;
  Labels chosen;
  while (chosen.size() < kFewestChildren && !labels.empty()) {
    worths.clear();
    for (const Label label : labels) worths.push_back(worthOf(label));
    const auto next = labels.begin() + (std::ranges::max_element(worths) - worths.begin());
    for (const std::uint16_t photo : wanted[*next]) weights[photo] *= kWeightOnceHeld;
    chosen.push_back(*next);
    labels.erase(next);
  }
  return chosen;
}

}  // namespace

std::vector<Node> occupiedChildren(const LatticeView& view, const Node& node) {
  std::vector<std::pair<std::size_t, Node>> sized;
  for (Node& child : view.children(node)) {
    if (const std::size_t size = child.extent.size()) sized.emplace_back(size, std::move(child));
  }
  std::ranges::stable_sort(sized, std::greater(), [](const auto& each) { return each.first; });
  std::vector<Node> children;
  children.reserve(sized.size());
  for (auto& [size, child] : sized) children.push_back(std::move(child));
  return children;
}

std::vector<Child> firstChildren(const Vicinity& vicinity, const PhotoSet& wanted) {
  const LatticeView& view = vicinity.view();
  const Node& node = vicinity.node();
  const SampledColumns columns = sampledColumns(vicinity, wanted);
  // Families take turns, each as often as it may be offered: a turn past 1 is beyond its share.
  std::multimap<std::pair<double, double>, Label> byTurn;
  for (const auto& [name, labels] : narrowingLabels(vicinity)) {
    const double share = familyNamed(name).offered;
    Labels telling = mostTelling(vicinity, labels, columns);
    // Within its share the commonest lead, so that a library of dogs shows "dog" without scrolling.
    std::ranges::stable_sort(std::span(telling).first(std::min<std::size_t>(telling.size(), share)),
                             std::greater(), [&](Label label) { return columns[label].size(); });
    double place = 0;
    for (const Label label : telling) byTurn.emplace(std::pair(++place / share, -share), label);
  }

  std::vector<Child> children;
  for (const auto& [turn, label] : byTurn) {
    if (turn.first > 1 && children.size() >= kFewestChildren) break;
    PhotoSet extent = node.extent & view.context().column(label);
    if (std::ranges::none_of(children, [&](const Child& each) { return each.node.extent == extent; }))
      children.push_back({view.nodeOf(std::move(extent)), {label}});
  }
  // People know what a photo shows far better than its colours, and a window has room for only the first few.
  const auto familyOf = [&](const Child& child) -> const Family& {
    return view.context().familyOf(child.labels[0]);
  };
  if (std::ranges::any_of(children, [&](const Child& child) { return familyOf(child).name == "subject"; }))
    std::ranges::stable_partition(children, [&](const Child& child) { return !familyOf(child).isInKey; });
  if (children.size() >= kFewestChildren) return children;
  for (Node& child : occupiedChildren(view, node)) {
    const auto holdsIt = [&](const Child& each) { return child.extent.isSubsetOf(each.node.extent); };
    if (children.size() < kFewestChildren && std::ranges::none_of(children, holdsIt))
      children.push_back({std::move(child), {}});
  }
  return children;
}

}  // namespace huetrail
