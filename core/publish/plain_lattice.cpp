#include "core/publish/plain_lattice.hpp"

#include <iterator>
#include <numeric>
#include <tuple>

#include "core/catalogue/catalogue.hpp"
#include "core/lattice/batch_builder.hpp"

namespace huetrail {
namespace {

using Photos = std::vector<PhotoIndex>;

constexpr std::size_t kRepresentationSize = 24;
constexpr std::size_t kSampleCount = 2;

/// Photos that are not on the page yet. For want of those, ones that no other link has.
Photos takeSamples(Photos candidates, PhotoSet& shown, PhotoSet& sampled) {
  std::ranges::stable_partition(candidates, [&](PhotoIndex photo) { return !sampled.contains(photo); });
  std::ranges::stable_partition(candidates, [&](PhotoIndex photo) { return !shown.contains(photo); });
  candidates.resize(std::min(candidates.size(), kSampleCount));
  for (const PhotoIndex photo : candidates) {
    shown.insert(photo);
    sampled.insert(photo);
  }
  return candidates;
}

}  // namespace

Context plainContext(std::span<const Labels> keys, std::span<const std::vector<std::string>> subjects) {
  Catalogue nesting;
  std::vector<Labels> rows(keys.begin(), keys.end());
  for (std::size_t photo = 0; photo < subjects.size(); ++photo) {
    for (const std::string& name : subjects[photo]) {
      for (std::optional label = nesting.labelNamed(name); label; label = nesting.context().outer(*label))
        rows.at(photo).push_back(*label);
    }
  }
  Context context = nesting.context();
  for (Labels& row : rows) context.add(united(std::move(row), {}));
  return context;
}

PlainLattice::PlainLattice(Context context, std::size_t maxPages)
    : context_(std::move(context)),
      minExtent_(minExtentFor(context_, maxPages)),
      lattice_(buildLattice(context_, {.minExtent = minExtent_})),
      representations_(lattice_.nodeCount()) {
  std::vector<NodeId> smallestFirst(lattice_.nodeCount());
  std::iota(smallestFirst.begin(), smallestFirst.end(), 0);
  std::ranges::sort(smallestFirst, {}, [&](NodeId node) { return lattice_.extentSize(node); });
  for (const NodeId node : smallestFirst) representations_[node] = represent(node);
}

Labels PlainLattice::gain(NodeId parent, NodeId child) const {
  Labels gained;
  std::ranges::set_difference(lattice_.intent(child), lattice_.intent(parent), std::back_inserter(gained));
  return gained;
}

// Subjects are what people look for. A shape alone hardly shows in the samples.
int PlainLattice::placeOf(Label label) const {
  const Family& family = context_.familyOf(label);
  if (!family.steers) return 2;
  return family.isInKey ? 1 : 0;
}

Labels PlainLattice::worded(const Labels& labels) const {
  Labels innermost = labels;
  for (const Label label : labels) {
    if (const auto outer = context_.outer(label)) std::erase(innermost, *outer);
  }
  std::ranges::stable_sort(innermost, {}, [&](Label label) { return placeOf(label); });
  return innermost;
}

std::vector<NodeId> PlainLattice::childrenInOrder(NodeId node) const {
  std::vector<std::tuple<int, std::ptrdiff_t, NodeId>> ranked;
  for (const NodeId child : lattice_.children(node)) {
    const auto size = static_cast<std::ptrdiff_t>(lattice_.extentSize(child));
    ranked.emplace_back(placeOf(worded(gain(node, child))[0]), -size, child);
  }
  std::ranges::sort(ranked);
  std::vector<NodeId> children;
  children.reserve(ranked.size());
  for (const auto& [place, size, child] : ranked) children.push_back(child);
  return children;
}

Photos PlainLattice::ownPhotos(NodeId node) const {
  PhotoSet left = context_.extent(lattice_.intent(node));
  for (const NodeId child : lattice_.children(node)) left -= context_.column(gain(node, child)[0]);
  Photos own = left.toVector();
  std::ranges::stable_sort(own, {}, [&](PhotoIndex photo) { return context_.row(photo).size(); });
  return own;
}

// Its own photos, then its children's. A child gets places in proportion to its size.
Photos PlainLattice::represent(NodeId node) const {
  Photos photos = ownPhotos(node);
  photos.resize(std::min(photos.size(), kRepresentationSize));
  std::vector<std::pair<double, PhotoIndex>> offers;
  for (const NodeId child : lattice_.children(node)) {
    double place = 0;
    for (const PhotoIndex photo : representations_[child])
      offers.emplace_back(++place / static_cast<double>(lattice_.extentSize(child)), photo);
  }
  std::ranges::sort(offers);
  for (const auto& [turn, photo] : offers) {
    if (photos.size() == kRepresentationSize) break;
    if (std::ranges::find(photos, photo) == photos.end()) photos.push_back(photo);
  }
  return photos;
}

std::vector<std::string> PlainLattice::namesOf(const Labels& labels) const {
  std::vector<std::string> names;
  for (const Label label : worded(labels)) names.push_back(context_.nameOf(label));
  return names;
}

PlainPage PlainLattice::page(NodeId node) const {
  PlainPage page{lattice_.intent(node), lattice_.extentSize(node), ownPhotos(node), {}, {}, {}};
  const Photos& representation = representations_[node];
  page.below.assign(representation.begin() + std::min(page.own.size(), representation.size()),
                    representation.end());

  PhotoSet shown(representation);
  PhotoSet sampled;
  for (const NodeId child : childrenInOrder(node)) {
    page.children.push_back({child, lattice_.extentSize(child), gain(node, child),
                             takeSamples(representations_[child], shown, sampled)});
  }
  // A parent's samples show what going up would add.
  shown |= context_.extent(page.intent);
  for (const NodeId parent : lattice_.parents(node)) {
    page.parents.push_back({parent, lattice_.extentSize(parent), gain(parent, node),
                            takeSamples(representations_[parent], shown, sampled)});
  }
  std::ranges::stable_sort(page.parents, std::greater{}, &PlainLink::count);
  return page;
}

}  // namespace huetrail
