#include "core/subjects/digest.hpp"

#include "core/catalogue/label_block.hpp"
#include "core/labels/families.hpp"

namespace huetrail {
namespace {

template <typename Visit>
void forEachLine(StoredView bytes, Visit visit) {
  std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (!line.empty()) visit(line);
  }
}

/// Nothing unless it is from 10 to 100.
std::optional<int> percentOf(std::string_view digits) {
  if (digits == "100") return 100;
  if (digits.size() != 2 || digits.find_first_not_of("0123456789") != digits.npos) return std::nullopt;
  return (digits[0] - '0') * 10 + (digits[1] - '0');
}

}  // namespace

Stored subjectDigestOf(StoredView found, StoredView edits) {
  std::array<PhotoSet::Word, kSegmentWords> read{};
  std::vector<StoredView> foundAt(kSegmentSize);
  std::vector<StoredView> editsAt(kSegmentSize);
  forEachRecord(found, [&](std::size_t slot, StoredView record) {
    foundAt[slot] = record;
    read[slot / PhotoSet::kWordBits] |= PhotoSet::bit(slot);
  });
  forEachRecord(edits, [&](std::size_t slot, StoredView record) { editsAt[slot] = record; });

  LabelBlockWriter labels;
  for (std::size_t slot = 0; slot < kSegmentSize; ++slot) {
    const auto give = [&](std::string_view name, int percent) {
      if (name.starts_with("subject:"))
        labels.give(slot, std::string(name), (percent * kFullMembership + 50) / 100);
    };
    // Several of a video's frames may show one subject.
    std::vector<std::pair<std::string_view, int>> surest;
    forEachLine(foundAt[slot], [&](std::string_view line) {
      const std::string_view name = line.substr(line.find(' ') + 1);
      bool isTakenOff = false;
      forEachLine(editsAt[slot], [&](std::string_view edit) {
        isTakenOff = isTakenOff || (edit[0] == '-' && liesIn(name, edit.substr(1)));
      });
      const auto percent = percentOf(line.substr(0, line.find(' ')));
      if (!percent || isTakenOff) return;
      const auto known = std::ranges::find(surest, name, [](const auto& each) { return each.first; });
      if (known == surest.end())
        surest.emplace_back(name, *percent);
      else
        known->second = std::max(known->second, *percent);
    });
    for (const auto& [name, percent] : surest) give(name, percent);
    forEachLine(editsAt[slot], [&](std::string_view edit) {
      if (edit[0] == '+') give(edit.substr(1), 100);
    });
  }
  Stored stored;
  appendArray(stored, read);
  labels.appendTo(stored);
  return stored;
}

}  // namespace huetrail
