#include "core/navigate/children.hpp"

#include <cmath>
#include <utility>

namespace huetrail {
namespace {

constexpr std::size_t kFewestChildren = 12;
/// Labels are chosen by no more than this many of the wanted photos.
constexpr std::size_t kSampleSize = 3000;
/// A child with more of its parent than this hardly narrows anything.
constexpr double kNearlyAll = 0.8;

/// By family, the labels that narrow the node. "animal" is passed over where nearly all of it is "dog".
std::map<std::string_view, Labels> narrowingLabels(const Vicinity& vicinity) {
  const Context& context = vicinity.view().context();
  const double most = kNearlyAll * vicinity.node().extent.size();
  const auto narrows = [&](Label label) { return vicinity.count(label) > 0 && vicinity.count(label) <= most; };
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

/// By label, those of an even sample of the photos that have it. They are numbered within the sample.
std::vector<PhotoSet> sampledColumns(const Context& context, const PhotoSet& photos) {
  const std::vector<PhotoIndex> all = photos.toVector();
  const std::size_t size = std::min(all.size(), kSampleSize);
  std::vector<PhotoSet> columns(context.labelCount());
  // From the last one down, so that each column grows only once.
  for (std::size_t at = size; at-- > 0;) {
    for (const Label label : context.row(all[std::uint64_t{at} * all.size() / size])) {
      if (context.familyOf(label).offered > 0) columns[label].insert(at);
    }
  }
  return columns;
}

// Each next label is the one that tells most: the wanted photos that no earlier one holds, times the bits
// that following it gains. Once all are held, a second round gives each of them another way down.
Labels mostTelling(const Vicinity& vicinity, const Labels& labels, const std::vector<PhotoSet>& wanted) {
  struct Candidate {
    Label label;
    double bits;
    /// Its wanted photos that no label of this round holds.
    PhotoSet left;
    std::size_t leftCount;
  };
  const double size = vicinity.node().extent.size();
  std::vector<Candidate> candidates;
  candidates.reserve(labels.size());
  for (const Label label : labels) candidates.push_back({label, std::log2(size / vicinity.count(label)), {}, 0});

  Labels chosen;
  while (chosen.size() < kFewestChildren && !candidates.empty()) {
    const bool isNewRound = std::ranges::all_of(candidates, [](const Candidate& each) { return each.left.empty(); });
    for (Candidate& each : candidates) {
      if (isNewRound) each.left = wanted[each.label];
      each.leftCount = each.left.size();
    }
    const auto next = std::ranges::max_element(
        candidates, {}, [](const Candidate& each) { return std::pair(each.leftCount * each.bits, -each.bits); });
    chosen.push_back(next->label);
    candidates.erase(next);
    for (Candidate& each : candidates) each.left -= wanted[chosen.back()];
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
  const std::vector<PhotoSet> columns = sampledColumns(view.context(), wanted);
  // Families take turns, each as often as it may be offered: a turn past 1 is beyond its share.
  std::multimap<std::pair<double, double>, Label> byTurn;
  for (const auto& [name, labels] : narrowingLabels(vicinity)) {
    const double share = familyNamed(name).offered;
    double place = 0;
    for (const Label label : mostTelling(vicinity, labels, columns))
      byTurn.emplace(std::pair(++place / share, -share), label);
  }

  std::vector<Child> children;
  for (const auto& [turn, label] : byTurn) {
    if (turn.first > 1 && children.size() >= kFewestChildren) break;
    PhotoSet extent = node.extent & view.context().column(label);
    if (std::ranges::none_of(children, [&](const Child& each) { return each.node.extent == extent; }))
      children.push_back({view.nodeOf(std::move(extent)), {label}});
  }
  if (children.size() >= kFewestChildren) return children;
  for (Node& child : occupiedChildren(view, node)) {
    const auto holdsIt = [&](const Child& each) { return child.extent.isSubsetOf(each.node.extent); };
    if (children.size() < kFewestChildren && std::ranges::none_of(children, holdsIt))
      children.push_back({std::move(child), {}});
  }
  return children;
}

}  // namespace huetrail
