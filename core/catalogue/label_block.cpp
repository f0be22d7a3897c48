#include "core/catalogue/label_block.hpp"

#include "core/labels/families.hpp"

namespace huetrail {

TextNumber LabelBlockWriter::mark(std::size_t slot, const std::string& name) {
  const TextNumber number = names_.add(name);
  if (number == marks_.size()) marks_.emplace_back();
  marks_[number][slot / PhotoSet::kWordBits] |= PhotoSet::bit(slot);
  return number;
}

void LabelBlockWriter::give(std::size_t slot, const std::string& name, int membership) {
  for (auto outer = outerName(name); outer; outer = outerName(*outer)) mark(slot, std::string(*outer));
  givenEnds_.resize(slot + 1, given_.size());
  given_.push_back({mark(slot, name), static_cast<std::uint32_t>(membership)});
  givenEnds_.back() = given_.size();
}

void LabelBlockWriter::appendTo(Stored& stored) const {
  std::vector<std::uint16_t> occupied(marks_.size());
  std::vector<PhotoSet::Word> words;
  for (std::size_t name = 0; name < marks_.size(); ++name) {
    for (std::size_t at = 0; at < kSegmentWords; ++at) {
      if (marks_[name][at] == 0) continue;
      occupied[name] |= 1U << at;
      words.push_back(marks_[name][at]);
    }
  }
  names_.appendTo(stored);
  appendArray(stored, givenEnds_);
  appendArray(stored, given_);
  appendArray(stored, occupied);
  appendArray(stored, words);
}

LabelBlock::LabelBlock(StoredView& bytes)
    : names_(bytes),
      givenEnds_(takeArray<std::uint32_t>(bytes)),
      given_(takeArray<GivenLabel>(bytes)),
      occupied_(takeArray<std::uint16_t>(bytes)),
      words_(takeArray<PhotoSet::Word>(bytes)) {}

}  // namespace huetrail
