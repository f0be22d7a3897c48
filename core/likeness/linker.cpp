#include "core/likeness/linker.hpp"

#include <cmath>
#include <utility>

namespace huetrail {
namespace {

/// These bound the work for one photo, however many look like it or were taken in the same second.
constexpr int kMostPerKey = 48;
constexpr int kMostKnownPerKey = 4;
constexpr int kMostNeighboursInTime = 6;

std::uint32_t rootOf(std::vector<std::uint32_t>& parents, std::uint32_t entry) {
  while (parents[entry] != entry) entry = parents[entry] = parents[parents[entry]];
  return entry;
}

void unite(std::vector<std::uint32_t>& parents, std::uint32_t a, std::uint32_t b) {
  const auto [older, newer] = std::minmax({rootOf(parents, a), rootOf(parents, b)});
  parents[newer] = older;
}

}  // namespace

void Linker::add(PhotoIndex photo, const Likeness& likeness) {
  if (!isTelling(likeness.fingerprint)) return;
  const auto entry = static_cast<EntryIndex>(entries_.size());
  entries_.push_back({photo, likeness, {}});
  for (auto* parents : {&parents_, &burstParents_, &clusterParents_}) parents->push_back(entry);
  linkCopies(entry);
  linkBurst(entry);
}

std::size_t Linker::keyOf(const Fingerprint& fingerprint, std::size_t table) {
  std::size_t key = table;
  for (std::size_t bit = 0; bit < kKeyBits; ++bit)
    key = key << 1 | (fingerprint.details[bit * kTableCount + table] > 0 ? 1 : 0);
  return key;
}

void Linker::linkCopies(EntryIndex entry) {
  Entry& own = entries_[entry];
  for (std::size_t table = 0; table < kTableCount; ++table) {
    own.earlier[table] = std::exchange(latest_[keyOf(own.likeness.fingerprint, table)], entry);
    int known = 0;
    EntryIndex other = own.earlier[table];
    for (int tried = 0; other != kNone && tried < kMostPerKey && known < kMostKnownPerKey; ++tried) {
      if (rootOf(parents_, other) == rootOf(parents_, entry)) {
        ++known;
      } else if (areCopies(own.likeness, entries_[other].likeness)) {
        for (auto* parents : {&parents_, &clusterParents_}) unite(*parents, entry, other);
      }
      other = entries_[other].earlier[table];
    }
  }
}

std::vector<Linker::EntryIndex> Linker::neighboursInTime(const Shot& shot) const {
  std::vector<EntryIndex> neighbours;
  if (!shot.moment) return neighbours;
  const std::pair own(shot.camera, *shot.moment);
  const auto gather = [&](auto next, const auto& end) {
    for (int tried = 0; next != end && tried < kMostNeighboursInTime; ++next, ++tried) {
      if (next->first.first != own.first || std::abs(next->first.second - own.second) > kBurstGap) break;
      neighbours.push_back(next->second);
    }
  };
  const auto later = byCameraAndMoment_.upper_bound(own);
  gather(later, byCameraAndMoment_.end());
  gather(std::make_reverse_iterator(later), byCameraAndMoment_.rend());
  return neighbours;
}

void Linker::linkBurst(EntryIndex entry) {
  const Likeness& own = entries_[entry].likeness;
  for (const EntryIndex other : neighboursInTime(own.shot)) {
    if (areOfOneBracket(own, entries_[other].likeness)) {
      entries_[entry].isOfBracket = entries_[other].isOfBracket = true;
      unite(clusterParents_, entry, other);
    } else if (areOfOneBurst(own, entries_[other].likeness)) {
      for (auto* parents : {&parents_, &burstParents_, &clusterParents_}) unite(*parents, entry, other);
    }
  }
  if (const auto moment = own.shot.moment)
    byCameraAndMoment_.emplace(std::pair(own.shot.camera, *moment), entry);
}

bool Linker::touches(const Likeness& likeness) const {
  if (!isTelling(likeness.fingerprint)) return false;
  for (std::size_t table = 0; table < kTableCount; ++table) {
    EntryIndex other = latest_[keyOf(likeness.fingerprint, table)];
    for (int tried = 0; other != kNone && tried < kMostPerKey; ++tried) {
      if (areCopies(likeness, entries_[other].likeness)) return true;
      other = entries_[other].earlier[table];
    }
  }
  return std::ranges::any_of(neighboursInTime(likeness.shot), [&](EntryIndex other) {
    return areOfOneBracket(likeness, entries_[other].likeness) ||
           areOfOneBurst(likeness, entries_[other].likeness);
  });
}

std::vector<Linked> Linker::linked() {
  PhotoSet clustered;
  for (EntryIndex entry = 0; entry < entries_.size(); ++entry) {
    if (clusterParents_[entry] == entry) continue;
    clustered.insert(entry);
    clustered.insert(clusterParents_[entry]);
  }
  std::map<PhotoIndex, Linked> byPhoto;
  std::map<EntryIndex, std::vector<LinkedPhoto>> byRoot;
  clustered.forEach([&](EntryIndex entry) {
    const Entry& own = entries_[entry];
    byPhoto[own.photo] = {own.photo, entries_[rootOf(clusterParents_, entry)].photo, Linked::kAlone, 0, 0};
    // Counted from the top, a frame of a bracket has a number that no burst has.
    byRoot[rootOf(parents_, entry)].push_back(
        {own.photo, &own.likeness, own.isOfBracket ? kNone - entry : rootOf(burstParents_, entry)});
  });
  for (auto& [root, photos] : byRoot) {
    for (const auto& [members, isBurst] : partIntoStacks(std::move(photos))) {
      const PhotoIndex first = std::ranges::min(members);
      for (std::uint32_t rank = 0; rank < members.size(); ++rank) {
        Linked& each = byPhoto[members[rank]];
        each = {each.photo, each.cluster, first, rank, isBurst};
      }
    }
  }
  std::vector<Linked> all;
  all.reserve(byPhoto.size());
  for (const auto& [photo, each] : byPhoto) all.push_back(each);
  return all;
}

}  // namespace huetrail
