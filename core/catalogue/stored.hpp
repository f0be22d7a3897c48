// Stored records are arrays back to back, which are used where they lie. Nothing is parsed or copied.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/lattice/photo_set.hpp"

namespace huetrail {

using Stored = std::vector<std::uint8_t>;
using StoredView = std::span<const std::uint8_t>;

/// A photo's index is its segment's number times this, plus its slot there. It never changes.
inline constexpr std::size_t kSegmentSize = 1024;
inline constexpr std::size_t kSegmentWords = kSegmentSize / PhotoSet::kWordBits;

/// Appends an array after its length in bytes. Both start at a multiple of 8.
template <typename Items>
void appendArray(Stored& stored, const Items& items) {
  const std::uint64_t length = std::size(items) * sizeof(*std::data(items));
  for (std::size_t byte = 0; byte < sizeof length; ++byte) stored.push_back(length >> (8 * byte));
  const auto* first = reinterpret_cast<const std::uint8_t*>(std::data(items));
  stored.insert(stored.end(), first, first + length);
  stored.resize((stored.size() + 7) / 8 * 8);
}

/// Takes the first array off the bytes. It is empty where they have none.
template <typename Item>
std::span<const Item> takeArray(StoredView& bytes) {
  std::uint64_t length = 0;
  if (bytes.size() < sizeof length) return {};
  std::memcpy(&length, bytes.data(), sizeof length);
  const StoredView rest = bytes.subspan(sizeof length);
  if (length > rest.size()) return {};
  bytes = rest.subspan(std::min<std::size_t>(rest.size(), (length + 7) / 8 * 8));
  return {reinterpret_cast<const Item*>(rest.data()), static_cast<std::size_t>(length / sizeof(Item))};
}

/// One of the runs into which `ends` parts the items.
template <typename Item>
std::span<const Item> runOf(std::span<const Item> items, std::span<const std::uint32_t> ends,
                            std::size_t run) {
  if (run >= ends.size()) return {};
  const std::uint32_t start = run == 0 ? 0 : ends[run - 1];
  return items.subspan(start, ends[run] - start);
}

using TextNumber = std::uint32_t;

/// Numbers texts in the order of their first coming, and keeps each once.
class TextsWriter {
 public:
  TextNumber add(const std::string& text) {
    const auto [entry, isNew] = numbers_.try_emplace(text, ends_.size());
    if (isNew) ends_.push_back(characters_.append(text).size());
    return entry->second;
  }
  void appendTo(Stored& stored) const {
    appendArray(stored, ends_);
    appendArray(stored, characters_);
  }

 private:
  std::unordered_map<std::string, TextNumber> numbers_;
  std::vector<std::uint32_t> ends_;
  std::string characters_;
};

class Texts {
 public:
  Texts() = default;
  explicit Texts(StoredView& bytes)
      : ends_(takeArray<std::uint32_t>(bytes)), characters_(takeArray<char>(bytes)) {}

  [[nodiscard]] std::size_t size() const { return ends_.size(); }
  std::string_view operator[](TextNumber number) const {
    const auto text = runOf(characters_, ends_, number);
    return {text.data(), text.size()};
  }

 private:
  std::span<const std::uint32_t> ends_;
  std::span<const char> characters_;
};

/// A block holds one kind of derived records for a segment: their count, each one's size or -1 where there
/// is none, and their bytes. `visit(slot, record)` hears of those that are there.
template <typename Visit>
void forEachRecord(StoredView block, Visit visit) {
  const auto numberAt = [&](std::size_t at) {
    std::int32_t number = -1;
    if (4 * at + 4 <= block.size()) std::memcpy(&number, &block[4 * at], 4);
    return number;
  };
  const std::size_t count = std::clamp<std::int32_t>(numberAt(0), 0, kSegmentSize);
  for (std::size_t slot = 0, start = 4 + 4 * count; slot < count; ++slot) {
    const std::int32_t size = numberAt(1 + slot);
    if (size < 0 || start + size > block.size()) continue;
    visit(slot, block.subspan(start, size));
    start += size;
  }
}

/// The same for records of one type. Those of another size are passed over.
template <typename Record, typename Visit>
void forEachRecordOf(StoredView block, Visit visit) {
  forEachRecord(block, [&](std::size_t slot, StoredView bytes) {
    if (bytes.size() != sizeof(Record)) return;
    Record record;
    std::memcpy(&record, bytes.data(), sizeof record);
    visit(slot, record);
  });
}

/// The same for records that hold items back to back. `visit(slot, place, item)` hears of each.
template <typename Item, typename Visit>
void forEachItemOf(StoredView block, Visit visit) {
  forEachRecord(block, [&](std::size_t slot, StoredView bytes) {
    for (std::size_t place = 0; bytes.size() % sizeof(Item) == 0 && place < bytes.size() / sizeof(Item);
         ++place) {
      Item item;
      std::memcpy(&item, &bytes[place * sizeof item], sizeof item);
      visit(slot, place, item);
    }
  });
}

}  // namespace huetrail
