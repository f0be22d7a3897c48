// Remembers what the parts of recent trails say of each photo, so that a click costs one pass over the
// photos however long the trail, and a photo that arrives or changes costs only its own share.
#pragma once

#include <list>

#include "core/rank/trail.hpp"

namespace huetrail {

template <typename Part, typename Value>
class Memo {
 public:
  explicit Memo(std::size_t capacity) : capacity_(capacity) {}

  void clear() { entries_.clear(); }

  /// The part's value for each of `count` photos. `changes` only ever grows between two clearings.
  /// `judge()` gives a function from a photo to its value, and a change to one of `basis` voids all values.
  template <typename Judge>
  const std::vector<Value>& of(const Part& part, std::size_t count, const Photos& changes, Judge judge,
                               const PhotoSet& basis = {}) {
    const auto known = std::ranges::find(entries_, part, &Entry::part);
    if (known != entries_.end()) {
      entries_.splice(entries_.begin(), entries_, known);
    } else {
      if (entries_.size() == capacity_) entries_.pop_back();
      entries_.push_front({part, {}, changes.size()});
    }
    auto& [_, values, changesSeen] = entries_.front();
    const auto changed = std::span(changes).subspan(changesSeen);
    if (changed.empty() && values.size() == count) return values;

    if (std::ranges::any_of(changed, [&](PhotoIndex photo) { return basis.contains(photo); })) values.clear();
    const auto valueOf = judge();
    for (const PhotoIndex photo : changed) {
      if (photo < values.size()) values[photo] = valueOf(photo);
    }
    values.reserve(count);
    while (values.size() < count) values.push_back(valueOf(values.size()));
    changesSeen = changes.size();
    return values;
  }

 private:
  struct Entry {
    Part part;
    std::vector<Value> values;
    std::size_t changesSeen;
  };

  std::size_t capacity_;
  /// The most recently used first.
  std::list<Entry> entries_;
};

}  // namespace huetrail
