// Links near copies and the frames of bursts. A photo joins in about constant time.
#pragma once

#include <deque>
#include <map>

#include "core/likeness/partition.hpp"

namespace huetrail {

class Linker {
 public:
  /// Each photo comes once.
  void add(PhotoIndex photo, const Likeness& likeness);
  /// Whether such a photo would be linked with one of those here.
  [[nodiscard]] bool touches(const Likeness& likeness) const;
  [[nodiscard]] std::vector<Linked> linked();

 private:
  using EntryIndex = std::uint32_t;
  static constexpr EntryIndex kNone = UINT32_MAX;
  /// Copies are looked for among the photos that share all the signs of some 16 details.
  static constexpr std::size_t kTableCount = 12;
  static constexpr std::size_t kKeyBits = 16;

  struct Entry {
    PhotoIndex photo;
    Likeness likeness;
    /// By table: the entry before it with the same key.
    std::array<EntryIndex, kTableCount> earlier;
    /// A neighbour in time shows its scene at another exposure.
    bool isOfBracket = false;
  };

  static std::size_t keyOf(const Fingerprint& fingerprint, std::size_t table);
  /// The nearest entries on both sides, of the same camera.
  [[nodiscard]] std::vector<EntryIndex> neighboursInTime(const Shot& shot) const;
  void linkCopies(EntryIndex entry);
  void linkBurst(EntryIndex entry);

  std::deque<Entry> entries_;
  /// By table and key.
  std::vector<EntryIndex> latest_ = std::vector(kTableCount << kKeyBits, kNone);
  std::multimap<std::pair<std::size_t, double>, EntryIndex> byCameraAndMoment_;
  /// Union-find forests over the entries: of all links, of those between frames, and with those in brackets.
  std::vector<EntryIndex> parents_;
  std::vector<EntryIndex> burstParents_;
  std::vector<EntryIndex> clusterParents_;
};

}  // namespace huetrail
