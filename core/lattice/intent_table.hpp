#pragma once

#include <limits>
#include <optional>
#include <utility>

#include "core/lattice/label_bits.hpp"

namespace huetrail {

using NodeId = std::uint32_t;

/// Distinct sets of labels, numbered as they arrive and found again by hashing. A lattice has millions,
/// so they lie end to end with no allocation of their own.
class IntentTable {
 public:
  explicit IntentTable(std::size_t labelCount) : words_(bits::wordsFor(labelCount)) {}

  [[nodiscard]] NodeId size() const { return size_; }
  [[nodiscard]] std::size_t words() const { return words_; }
  /// Valid until the next `insert`.
  bits::View operator[](NodeId id) const { return {sets_.data() + id * words_, words_}; }

  [[nodiscard]] std::optional<NodeId> find(bits::View set) const {
    const NodeId id = slots_[slotOf(set)];
    return id == kFree ? std::nullopt : std::optional(id);
  }

  /// The set's number, and whether it is new.
  std::pair<NodeId, bool> insert(bits::View set) {
    NodeId& slot = slots_[slotOf(set)];
    if (slot != kFree) return {slot, false};
    slot = size_++;
    sets_.insert(sets_.end(), set.begin(), set.end());
    if (size_ > slots_.size() / 2) grow();
    return {size_ - 1, true};
  }

 private:
  static constexpr NodeId kFree = std::numeric_limits<NodeId>::max();
  static constexpr bits::Word kGoldenRatio = 0x9E3779B97F4A7C15;

  [[nodiscard]] std::size_t slotOf(bits::View set) const {
    bits::Word hash = 0;
    for (const bits::Word word : set) {
      hash = (hash ^ word ^ (word >> 32)) * kGoldenRatio;
      hash ^= hash >> 32;
    }
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = ((hash * kGoldenRatio) >> 32) & mask;
    while (slots_[slot] != kFree && !bits::areEqual(set, (*this)[slots_[slot]])) slot = (slot + 1) & mask;
    return slot;
  }

  void grow() {
    slots_.assign(slots_.size() * 2, kFree);
    for (NodeId id = 0; id < size_; ++id) slots_[slotOf((*this)[id])] = id;
  }

  std::size_t words_;
  NodeId size_ = 0;
  bits::Set sets_;
  std::vector<NodeId> slots_ = std::vector<NodeId>(2, kFree);
};

}  // namespace huetrail
