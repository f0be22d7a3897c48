// Near copies and bursts, each shown as one tile. A photo joins in about constant time, as it arrives.
#pragma once

#include <deque>
#include <map>
#include <span>
#include <vector>

#include "core/likeness/partition.hpp"

namespace huetrail {

class Stacks {
 public:
  /// Replaces what was known of the photo.
  void add(PhotoIndex photo, const Likeness& likeness);
  /// The same for a photo whose pixels are as they were. One that was never added stays out.
  void amend(PhotoIndex photo, const Shot& shot);
  /// Photos that stand alone whatever they look like, and keepers. Of one stack's, the last counts.
  void choose(PhotoSet apart, std::vector<PhotoIndex> keepers);
  /// Makes the calls below true of these photos. It costs next to nothing if nothing has changed.
  void settle(const PhotoSet& present);

  [[nodiscard]] std::span<const Stack> all() const { return stacks_; }
  /// The photo's whole stack, the keeper first. Empty for a photo that stands alone.
  [[nodiscard]] std::span<const PhotoIndex> members(PhotoIndex photo) const;
  /// How many of `among` the tile of this photo stands for: 1 if it stands alone.
  [[nodiscard]] std::size_t countIn(PhotoIndex photo, const PhotoSet& among) const;
  /// One photo for each tile: of a stack's members in `among`, the one most worth keeping or, given a
  /// belief, the likeliest.
  [[nodiscard]] PhotoSet covers(PhotoSet among, std::span<const float> belief = {}) const;
  /// The photos, and all the members of their stacks.
  [[nodiscard]] PhotoSet withMembers(PhotoSet photos) const;

 private:
  using EntryIndex = std::uint32_t;
  static constexpr std::uint32_t kNone = UINT32_MAX;
  /// Copies are looked for among the photos that share all the signs of some 16 details.
  static constexpr std::size_t kTableCount = 12;
  static constexpr std::size_t kKeyBits = 16;

  /// It outlives its photo, so a burst stays one when frames in the middle are removed.
  struct Entry {
    PhotoIndex photo;
    Likeness likeness;
    /// By table: the entry before it with the same key.
    std::array<EntryIndex, kTableCount> earlier;
    /// A neighbour in time shows its scene at another exposure.
    bool isOfBracket = false;
  };

  void linkCopies(EntryIndex entry);
  void linkBurst(EntryIndex entry);
  void link(EntryIndex a, EntryIndex b);
  /// False once its photo has been added again.
  [[nodiscard]] bool isCurrent(EntryIndex entry) const { return entryOf_[entries_[entry].photo] == entry; }
  [[nodiscard]] const Likeness& likenessOf(PhotoIndex photo) const {
    return entries_[entryOf_[photo]].likeness;
  }

  std::deque<Entry> entries_;
  std::vector<EntryIndex> entryOf_;
  /// By table and key.
  std::vector<EntryIndex> latest_;
  std::multimap<std::pair<std::size_t, double>, EntryIndex> byCameraAndMoment_;
  /// A union-find forest over the entries, and those that are not alone in it.
  std::vector<EntryIndex> parents_;
  PhotoSet linked_;
  /// Another, of the links between frames alone.
  std::vector<EntryIndex> burstParents_;

  PhotoSet apart_;
  std::vector<PhotoIndex> keepers_;

  bool isSettled_ = true;
  /// The linked entries' photos, and those of them that were present when the stacks were settled.
  PhotoSet linkedPhotos_;
  PhotoSet settledPhotos_;
  std::vector<Stack> stacks_;
  std::vector<std::uint32_t> stackOf_;
};

}  // namespace huetrail
