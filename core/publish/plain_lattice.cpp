#include "core/publish/plain_lattice.hpp"

#include <iterator>
#include <numeric>

#include "core/lattice/batch_builder.hpp"

namespace huetrail {
namespace {

using Photos = std::vector<PhotoIndex>;

constexpr std::size_t kRepresentationSize = 24;
constexpr std::size_t kSampleCount = 2;

/// Photos that are not on the page yet, and others only for want of those.
Photos takeSamples(Photos candidates, PhotoSet& shown) {
  std::ranges::stable_partition(candidates, [&](PhotoIndex photo) { return !shown.contains(photo); });
  candidates.resize(std::min(candidates.size(), kSampleCount));
  for (const PhotoIndex photo : candidates) shown.insert(photo);
  return candidates;
}

}  // namespace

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

// Those that add a colour come first, since a shape alone hardly shows in the samples.
std::vector<NodeId> PlainLattice::childrenInOrder(NodeId node) const {
  std::vector<NodeId> children(lattice_.children(node).begin(), lattice_.children(node).end());
  std::ranges::stable_sort(children, std::greater{},
                           [&](NodeId child) { return lattice_.extentSize(child); });
  std::ranges::stable_partition(children,
                                [&](NodeId child) { return gain(node, child)[0] < kColourLabelCount; });
  return children;
}

Photos PlainLattice::ownPhotos(NodeId node) const {
  PhotoSet left = context_.extent(lattice_.intent(node));
  for (const NodeId child : lattice_.children(node)) left -= context_.column(gain(node, child)[0]);
  Photos own = left.toVector();
  std::ranges::stable_sort(own, {}, [&](PhotoIndex photo) { return context_.row(photo).size(); });
  return own;
}

// Its own photos, then one from each child's representation in turn.
Photos PlainLattice::represent(NodeId node) const {
  Photos photos = ownPhotos(node);
  photos.resize(std::min(photos.size(), kRepresentationSize));
  const std::vector<NodeId> children = childrenInOrder(node);
  for (std::size_t turn = 0; turn < kRepresentationSize; ++turn) {
    for (const NodeId child : children) {
      if (photos.size() == kRepresentationSize) return photos;
      const Photos& offered = representations_[child];
      const auto fresh = std::ranges::find_if(
          offered, [&](PhotoIndex photo) { return std::ranges::find(photos, photo) == photos.end(); });
      if (fresh != offered.end()) photos.push_back(*fresh);
    }
  }
  return photos;
}

PlainPage PlainLattice::page(NodeId node) const {
  PlainPage page{lattice_.intent(node), lattice_.extentSize(node), ownPhotos(node), {}, {}, {}};
  const Photos& representation = representations_[node];
  page.below.assign(representation.begin() + std::min(page.own.size(), representation.size()),
                    representation.end());

  PhotoSet shown(representation);
  for (const NodeId child : childrenInOrder(node)) {
    page.children.push_back(
        {child, lattice_.extentSize(child), gain(node, child), takeSamples(representations_[child], shown)});
  }
  // A parent's samples show what going up would add.
  shown |= context_.extent(page.intent);
  for (const NodeId parent : lattice_.parents(node)) {
    page.parents.push_back({parent, lattice_.extentSize(parent), gain(parent, node),
                            takeSamples(representations_[parent], shown)});
  }
  std::ranges::stable_sort(page.parents, std::greater{}, &PlainLink::count);
  return page;
}

}  // namespace huetrail
