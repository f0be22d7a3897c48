#include "core/lab/study.hpp"

#include <chrono>
#include <cmath>
#include <random>

#include "core/lab/separate_channels.hpp"
#include "core/lattice/batch_builder.hpp"

namespace huetrail {
namespace {

constexpr unsigned kSeed = 2005;

double ratio(std::size_t part, std::size_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

Study::Study(std::span<const Description> collection, const Protocol& protocol)
    : vocabulary_(protocol.separateChannels ? withChannelLabels() : Context::withLookLabels()),
      lattice_(vocabulary_) {
  std::mt19937 random(kSeed);
  std::vector<Description> drawn;
  std::sample(collection.begin(), collection.end(), std::back_inserter(drawn), protocol.photos, random);
  if (protocol.shuffled) std::shuffle(drawn.begin(), drawn.end(), random);
  for (const Description& photo : drawn)
    photos_.push_back(protocol.separateChannels ? separateChannels(photo.memberships) : photo.memberships);
}

void Study::begin(const KeySettings& settings, std::size_t maxNodes) {
  settings_ = settings;
  lattice_ = IncrementalLattice(vocabulary_, maxNodes);
  measures_ = {};
  labels_ = changedLabels_ = 0;
}

Measures Study::advanceTo(std::size_t photos) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  const double secondsBefore = measures_.seconds;
  while (!measures_.stopped && measures_.photos < std::min(photos, photos_.size())) {
    const Memberships& memberships = photos_[measures_.photos];
    const Key key = chooseKey(memberships, settings_, lattice_.context());
    try {
      lattice_.insert(labelsOf(key));
    } catch (const TooManyNodes&) {
      measures_.stopped = true;
      break;
    }
    labels_ += key.count();
    changedLabels_ += (key ^ labelsReaching(memberships, settings_.midpoint())).count();
    const std::size_t inserted = measures_.photos + 1;
    measures_ = {.photos = inserted,
                 .nodes = lattice_.nodeCount(),
                 .nonEmptyShare = ratio(lattice_.occupiedCount(), lattice_.nodeCount()),
                 .meanNodeSize = ratio(inserted, lattice_.occupiedCount()),
                 .seconds = secondsBefore + std::chrono::duration<double>(Clock::now() - start).count(),
                 .labelsPerPhoto = ratio(labels_, inserted),
                 .changedPerPhoto = ratio(changedLabels_, inserted)};
  }
  return measures_;
}

Measures measureFiled(const Context& context, std::size_t maxNodes) {
  try {
    const WholeLattice lattice = buildLattice(context, {.maxNodes = maxNodes});
    std::size_t occupied = 0;
    for (NodeId node = 0; node < lattice.nodeCount(); ++node)
      occupied += lattice.reducedContent(node).empty() ? 0 : 1;
    std::size_t labels = 0;
    context.photos().forEach([&](PhotoIndex photo) { labels += context.row(photo).size(); });
    const std::size_t photos = context.photos().size();
    return {.photos = photos,
            .nodes = lattice.nodeCount(),
            .nonEmptyShare = ratio(occupied, lattice.nodeCount()),
            .meanNodeSize = ratio(photos, occupied),
            .labelsPerPhoto = ratio(labels, photos)};
  } catch (const TooManyNodes&) {
    return {.stopped = true};
  }
}

double Study::thresholdKeeping(double labelsPerPhoto) const {
  std::array<std::size_t, kFullMembership + 1> labelsAt{};
  for (const Memberships& memberships : photos_) {
    for (const std::uint8_t degree : memberships) ++labelsAt[degree];
  }
  int nearest = kFullMembership;
  double leastGap = std::numeric_limits<double>::infinity();
  std::size_t kept = 0;
  for (int degree = kFullMembership; degree > 0; --degree) {
    kept += labelsAt[degree];
    const double gap = std::abs(ratio(kept, photos_.size()) - labelsPerPhoto);
    if (gap < leastGap) {
      leastGap = gap;
      nearest = degree;
    }
  }
  return ratio(nearest, kFullMembership);
}

}  // namespace huetrail
