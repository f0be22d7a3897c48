// The labels of one segment's photos, by photo and as bitsets that go into the context as they are.
#pragma once

#include <array>

#include "core/catalogue/stored.hpp"
#include "core/describe/vocabulary.hpp"

namespace huetrail {

/// A label of one photo, by the block's own number for its name.
struct GivenLabel {
  std::uint32_t name : 24;
  std::uint32_t membership : 8;
};

class LabelBlockWriter {
 public:
  /// Lists the label for the photo, and marks it under it and under those that it is nested in. Slots must
  /// come in rising order.
  void give(std::size_t slot, const std::string& name, int membership = kFullMembership);
  /// Only marks it, for a label that can be told from the photo's other columns.
  TextNumber mark(std::size_t slot, const std::string& name);
  void appendTo(Stored& stored) const;

 private:
  TextsWriter names_;
  std::vector<std::array<PhotoSet::Word, kSegmentWords>> marks_;
  std::vector<std::uint32_t> givenEnds_;
  std::vector<GivenLabel> given_;
};

class LabelBlock {
 public:
  LabelBlock() = default;
  explicit LabelBlock(StoredView& bytes);

  [[nodiscard]] const Texts& names() const { return names_; }
  [[nodiscard]] std::span<const GivenLabel> given(std::size_t slot) const {
    return runOf(given_, givenEnds_, slot);
  }

  /// `visit(name, at, word)` hears of each word of each label's bitset that is not zero.
  template <typename Visit>
  void forEachWord(Visit visit) const {
    const PhotoSet::Word* word = words_.data();
    for (TextNumber name = 0; name < occupied_.size(); ++name) {
      for (unsigned left = occupied_[name]; left != 0; left &= left - 1)
        visit(name, std::countr_zero(left), *word++);
    }
  }

 private:
  Texts names_;
  std::span<const std::uint32_t> givenEnds_;
  std::span<const GivenLabel> given_;
  /// By name: which of its words are not zero. Only those are in `words_`.
  std::span<const std::uint16_t> occupied_;
  std::span<const PhotoSet::Word> words_;
};

}  // namespace huetrail
