// Sets of labels as runs of words, all as long as their context needs, so that they pack end to end.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/lattice/context.hpp"

namespace huetrail::bits {

using Word = std::uint64_t;
using View = std::span<const Word>;
using Set = std::vector<Word>;

inline constexpr std::size_t kWordBits = 64;

constexpr std::size_t wordsFor(std::size_t labelCount) { return labelCount / kWordBits + 1; }

inline bool has(View set, Label label) { return ((set[label / kWordBits] >> (label % kWordBits)) & 1) != 0; }

/// The comparison keeps std::equal from calling memcmp, which is slow on so few bytes.
inline bool areEqual(View one, View other) {
  return std::equal(one.begin(), one.end(), other.begin(), [](Word a, Word b) { return a == b; });
}

inline bool isSubset(View part, View whole) {
  return std::equal(part.begin(), part.end(), whole.begin(), [](Word a, Word b) { return (a & ~b) == 0; });
}

/// Visits, in rising order, the labels of `set` that `except` lacks.
template <typename Visit>
void forEachExcept(View set, View except, Visit visit) {
  for (std::size_t i = 0; i < set.size(); ++i) {
    for (Word word = set[i] & ~except[i]; word != 0; word &= word - 1)
      visit(static_cast<Label>(i * kWordBits + std::countr_zero(word)));
  }
}

inline Set of(const Labels& labels, std::size_t words) {
  Set set(words);
  for (const Label label : labels) set[label / kWordBits] |= Word{1} << (label % kWordBits);
  return set;
}

inline Labels toLabels(View set) {
  Labels labels;
  forEachExcept(set, Set(set.size()), [&](Label label) { labels.push_back(label); });
  return labels;
}

}  // namespace huetrail::bits
