#include "core/lattice/whole_lattice.hpp"

#include <numeric>

namespace huetrail {

WholeLattice::WholeLattice(const Context& context, IntentTable intents,
                           std::vector<std::uint32_t> extentSizes, std::vector<Link> edges)
    : intents_(std::move(intents)), extentSizes_(std::move(extentSizes)) {
  children_.fill(nodeCount(), edges);
  for (Link& edge : edges) std::swap(edge.from, edge.to);
  parents_.fill(nodeCount(), edges);

  std::vector<Link> filings;
  context.photos().forEach([&](PhotoIndex photo) {
    if (const auto node = find(context.row(photo))) filings.push_back({*node, photo});
  });
  contents_.fill(nodeCount(), filings);
}

// A counting sort: each start begins at its list's end and walks back as the list fills.
void WholeLattice::Lists::fill(NodeId nodeCount, const std::vector<Link>& links) {
  starts.assign(nodeCount + 1, 0);
  for (const Link& link : links) ++starts[link.from];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  items.resize(links.size());
  for (auto link = links.rbegin(); link != links.rend(); ++link) items[--starts[link->from]] = link->to;
}

}  // namespace huetrail
