// Remembers what the parts of recent trails say of each photo, so that a click costs one pass over the
// photos however long the trail, and a change costs only its own segment.
#pragma once

#include <list>

#include "core/catalogue/catalogue.hpp"

namespace huetrail {

template <typename Part, typename Value>
class Memo {
 public:
  /// `lacks` tells of a segment that what its values are made from has not been lent.
  using Lacks = bool (Digests::*)(std::size_t) const;

  Memo(const Catalogue& catalogue, std::size_t capacity, Lacks lacks = nullptr)
      : catalogue_(&catalogue), capacity_(capacity), lacks_(lacks) {}

  /// Whether the segment's values would be better if it were lent.
  [[nodiscard]] bool needs(const Part& part, std::size_t number) const {
    if (!isLacking(number)) return false;
    const auto known = std::ranges::find(entries_, part, &Entry::part);
    return known == entries_.end() || number >= known->stamps.size() ||
           known->stamps[number] != stampOf(number);
  }

  /// The part's value for each photo, or at least for those of one segment.
  template <typename ValueOf>
  const std::vector<Value>& of(const Part& part, ValueOf valueOf, std::optional<std::size_t> only = {}) {
    const auto known = std::ranges::find(entries_, part, &Entry::part);
    if (known != entries_.end()) {
      entries_.splice(entries_.begin(), entries_, known);
    } else {
      if (entries_.size() == capacity_) entries_.pop_back();
      entries_.push_front({part, {}, {}});
    }
    auto& [_, values, stamps] = entries_.front();
    values.resize(catalogue_->context().rowCount());
    stamps.resize(catalogue_->segmentCount());
    for (std::size_t number = only.value_or(0); number < (only ? *only + 1 : stamps.size()); ++number) {
      Stamp stamp = stampOf(number);
      if (stamps[number] == stamp) continue;
      stamp.isMakeshift = isLacking(number);
      if (stamps[number] == stamp) continue;
      stamps[number] = stamp;
      for (std::size_t slot = 0; slot < catalogue_->segment(number).size(); ++slot)
        values[number * kSegmentSize + slot] = valueOf(number * kSegmentSize + slot);
    }
    return values;
  }

 private:
  struct Stamp {
    std::size_t photos = 0;
    std::size_t digests = 0;
    bool isMakeshift = false;

    bool operator==(const Stamp&) const = default;
  };
  struct Entry {
    Part part;
    std::vector<Value> values;
    std::vector<Stamp> stamps;
  };

  [[nodiscard]] Stamp stampOf(std::size_t number) const {
    return {catalogue_->stamp(number), catalogue_->digests().stamp(number)};
  }
  [[nodiscard]] bool isLacking(std::size_t number) const {
    return lacks_ != nullptr && (catalogue_->digests().*lacks_)(number);
  }

  const Catalogue* catalogue_;
  std::size_t capacity_;
  Lacks lacks_;
  /// The most recently used first.
  std::list<Entry> entries_;
};

}  // namespace huetrail
