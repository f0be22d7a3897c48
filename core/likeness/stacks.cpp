#include "core/likeness/stacks.hpp"

#include <cmath>
#include <utility>

namespace huetrail {
namespace {

/// These bound the work for one photo, however many look like it or were taken in the same second.
constexpr int kMostPerKey = 48;
constexpr int kMostKnownPerKey = 4;
constexpr int kMostNeighboursInTime = 6;
/// A stack's cover gives way to another member only if that is likelier by more than this.
constexpr float kSameBelief = 0.25F;

std::uint32_t rootOf(std::vector<std::uint32_t>& parents, std::uint32_t entry) {
  while (parents[entry] != entry) entry = parents[entry] = parents[parents[entry]];
  return entry;
}

void unite(std::vector<std::uint32_t>& parents, std::uint32_t a, std::uint32_t b) {
  const auto [older, newer] = std::minmax({rootOf(parents, a), rootOf(parents, b)});
  parents[newer] = older;
}

}  // namespace

void Stacks::add(PhotoIndex photo, const Likeness& likeness) {
  if (photo >= entryOf_.size()) entryOf_.resize(photo + 1, kNone);
  if (entryOf_[photo] != kNone && likenessOf(photo) == likeness) return;
  if (linkedPhotos_.contains(photo)) isSettled_ = false;
  entryOf_[photo] = kNone;
  if (!isTelling(likeness.fingerprint)) return;

  const auto entry = static_cast<EntryIndex>(entries_.size());
  entries_.push_back({photo, likeness, {}});
  parents_.push_back(entry);
  burstParents_.push_back(entry);
  entryOf_[photo] = entry;
  linkCopies(entry);
  linkBurst(entry);
}

void Stacks::amend(PhotoIndex photo, const Shot& shot) {
  if (photo >= entryOf_.size() || entryOf_[photo] == kNone) return;
  Likeness likeness = likenessOf(photo);
  likeness.shot = shot;
  add(photo, likeness);
}

void Stacks::linkCopies(EntryIndex entry) {
  latest_.resize(kTableCount << kKeyBits, kNone);
  Entry& own = entries_[entry];
  for (std::size_t table = 0; table < kTableCount; ++table) {
    std::size_t key = table;
    for (std::size_t bit = 0; bit < kKeyBits; ++bit)
      key = key << 1 | (own.likeness.fingerprint.details[bit * kTableCount + table] > 0 ? 1 : 0);
    own.earlier[table] = std::exchange(latest_[key], entry);

    int known = 0;
    EntryIndex other = own.earlier[table];
    for (int tried = 0; other != kNone && tried < kMostPerKey && known < kMostKnownPerKey; ++tried) {
      if (rootOf(parents_, other) == rootOf(parents_, entry))
        ++known;
      else if (isCurrent(other) && areCopies(own.likeness, entries_[other].likeness))
        link(entry, other);
      other = entries_[other].earlier[table];
    }
  }
}

void Stacks::linkBurst(EntryIndex entry) {
  const Likeness& own = entries_[entry].likeness;
  if (!own.shot.moment) return;
  const double moment = *own.shot.moment;
  const auto linkAlong = [&](auto next, const auto& end) {
    for (int tried = 0; next != end && tried < kMostNeighboursInTime; ++next) {
      if (std::abs(next->first.second - moment) > kBurstGap) break;
      const EntryIndex other = next->second;
      if (!isCurrent(other)) continue;
      ++tried;
      if (areOfOneBracket(own, entries_[other].likeness)) {
        entries_[entry].isOfBracket = entries_[other].isOfBracket = true;
        if (linked_.contains(other)) isSettled_ = false;
      } else if (areOfOneBurst(own, entries_[other].likeness)) {
        link(entry, other);
        unite(burstParents_, entry, other);
      }
    }
  };
  const auto placed = byCameraAndMoment_.emplace(std::pair(own.shot.camera, moment), entry);
  linkAlong(std::next(placed), byCameraAndMoment_.end());
  linkAlong(std::make_reverse_iterator(placed), byCameraAndMoment_.rend());
}

void Stacks::link(EntryIndex a, EntryIndex b) {
  unite(parents_, a, b);
  for (const EntryIndex entry : {a, b}) {
    linked_.insert(entry);
    linkedPhotos_.insert(entries_[entry].photo);
  }
  isSettled_ = false;
}

void Stacks::choose(PhotoSet apart, std::vector<PhotoIndex> keepers) {
  if (apart == apart_ && keepers == keepers_) return;
  apart_ = std::move(apart);
  keepers_ = std::move(keepers);
  isSettled_ = false;
}

void Stacks::settle(const PhotoSet& present) {
  PhotoSet photos = linkedPhotos_ & present;
  if (isSettled_ && photos == settledPhotos_) return;
  settledPhotos_ = std::move(photos);
  isSettled_ = true;

  std::vector<std::pair<EntryIndex, PhotoIndex>> byRoot;
  linked_.forEach([&](EntryIndex entry) {
    const PhotoIndex photo = entries_[entry].photo;
    if (isCurrent(entry) && present.contains(photo) && !apart_.contains(photo))
      byRoot.emplace_back(rootOf(parents_, entry), photo);
  });
  std::ranges::sort(byRoot);

  stacks_.clear();
  stackOf_.assign(entryOf_.size(), kNone);
  for (auto next = byRoot.begin(); next != byRoot.end();) {
    std::vector<LinkedPhoto> linked;
    for (const EntryIndex root = next->first; next != byRoot.end() && next->first == root; ++next) {
      const EntryIndex entry = entryOf_[next->second];
      const Entry& own = entries_[entry];
      // Counted from the top, a frame of a bracket has a number that no burst has.
      linked.push_back(
          {own.photo, &own.likeness, own.isOfBracket ? kNone - entry : rootOf(burstParents_, entry)});
    }
    for (Stack& stack : partIntoStacks(std::move(linked))) {
      for (const PhotoIndex photo : stack.members) stackOf_[photo] = stacks_.size();
      stacks_.push_back(std::move(stack));
    }
  }
  for (const PhotoIndex keeper : keepers_) {
    if (members(keeper).empty()) continue;
    auto& members = stacks_[stackOf_[keeper]].members;
    const auto at = std::ranges::find(members, keeper);
    std::rotate(members.begin(), at, at + 1);
  }
}

std::span<const PhotoIndex> Stacks::members(PhotoIndex photo) const {
  if (photo >= stackOf_.size() || stackOf_[photo] == kNone) return {};
  return stacks_[stackOf_[photo]].members;
}

std::size_t Stacks::countIn(PhotoIndex photo, const PhotoSet& among) const {
  return std::max<std::size_t>(
      1, std::ranges::count_if(members(photo), [&](PhotoIndex member) { return among.contains(member); }));
}

PhotoSet Stacks::covers(PhotoSet among, std::span<const float> belief) const {
  for (const Stack& stack : stacks_) {
    std::optional<PhotoIndex> cover;
    for (const PhotoIndex member : stack.members) {
      if (!among.contains(member)) continue;
      among.erase(member);
      if (!cover || (!belief.empty() && belief[member] > belief[*cover] + kSameBelief)) cover = member;
    }
    if (cover) among.insert(*cover);
  }
  return among;
}

PhotoSet Stacks::withMembers(PhotoSet photos) const {
  for (const Stack& stack : stacks_) {
    if (std::ranges::none_of(stack.members, [&](PhotoIndex member) { return photos.contains(member); }))
      continue;
    for (const PhotoIndex member : stack.members) photos.insert(member);
  }
  return photos;
}

}  // namespace huetrail
