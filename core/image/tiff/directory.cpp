#include "core/image/tiff/directory.hpp"

#include <array>

namespace huetrail::tiff {
namespace {

using Offset = ByteView::Offset;
using namespace std::string_view_literals;

constexpr Offset kEntryLength = 12;
/// These bound the work on a file whose directories are vast or point at each other.
constexpr std::uint32_t kMaxEntries = 1024;
constexpr std::size_t kMaxImages = 256;

int lengthOf(std::uint32_t type) {
  constexpr std::array kLengths{1, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4};
  return type < kLengths.size() ? kLengths.at(type) : 1;
}

}  // namespace

std::size_t Field::count() const { return bytes.size() / lengthOf(type); }

std::uint32_t Field::operator[](std::size_t index) const {
  const int length = lengthOf(type);
  const auto read = [&](Offset within) {
    const Offset at = Offset{index} * length + within;
    return isBigEndian ? bytes.bigEndian(at, std::min(length, 4))
                       : bytes.littleEndian(at, std::min(length, 4));
  };
  return type == kRational ? read(0) / std::max(1U, read(4)) : read(0);
}

Directory::Directory(ByteView file, Offset at) : file_(file) {
  if (at == 0 || !(file.has("II") || file.has("MM"))) return;
  const std::uint32_t count = read(file, at, 2);
  entries_ = file.from(at + 2, kEntryLength * std::min(count, kMaxEntries));
  nextAt_ = read(file, at + 2 + kEntryLength * count, 4);
}

Directory Directory::first(ByteView file) {
  return {file, file.has("MM") ? file.bigEndian(4, 4) : file.littleEndian(4, 4)};
}

Directory Directory::next() const { return {file_, nextAt_}; }

std::uint32_t Directory::read(ByteView bytes, Offset at, int length) const {
  return file_[0] == 'M' ? bytes.bigEndian(at, length) : bytes.littleEndian(at, length);
}

Field Directory::field(std::uint16_t tag) const {
  for (Offset at = 0; at + kEntryLength <= entries_.size(); at += kEntryLength) {
    if (read(entries_, at, 2) != tag) continue;
    const std::uint32_t type = read(entries_, at + 2, 2);
    const Offset length = Offset{read(entries_, at + 4, 4)} * lengthOf(type);
    const ByteView bytes =
        length <= 4 ? entries_.from(at + 8, length) : file_.from(read(entries_, at + 8, 4), length);
    return {bytes, type, file_[0] == 'M', bytes.size() < length};
  }
  return {};
}

std::uint32_t Directory::number(std::uint16_t tag, std::uint32_t absent) const {
  const Field values = field(tag);
  return values.bytes.empty() ? absent : values[0];
}

std::vector<ByteView> Directory::pieces() const {
  const bool isTiled = has(kTileOffsets);
  const Field offsets = field(isTiled ? kTileOffsets : kStripOffsets);
  const Field lengths = field(isTiled ? kTileLengths : kStripLengths);
  // Old scanners leave out the length of an only strip.
  if (offsets.count() == 1 && lengths[0] == 0) return {file_.from(offsets[0])};
  std::vector<ByteView> found;
  // Pieces that share their bytes would make a small file a vast picture.
  Offset left = file_.size();
  for (std::size_t index = 0; index < std::min(offsets.count(), lengths.count()); ++index) {
    const ByteView piece = file_.from(offsets[index], lengths[index]);
    if (piece.empty() || piece.size() > left) break;
    left -= piece.size();
    found.push_back(piece);
  }
  return found;
}

std::vector<Directory> imagesOf(ByteView file) {
  std::vector<Directory> images;
  for (auto page = Directory::first(file); !page.empty() && images.size() < kMaxImages; page = page.next()) {
    images.push_back(page);
    const Field children = page.field(kSubDirectories);
    for (std::size_t index = 0; index < children.count() && images.size() < kMaxImages; ++index)
      images.emplace_back(file, children[index]);
  }
  return images;
}

std::vector<std::uint8_t> fileOf(const std::vector<Entry>& entries, ByteView base) {
  std::vector<std::uint8_t> file(base.begin(), base.end());
  file.resize(std::max<std::size_t>(file.size(), 8));
  const auto write = [&](std::size_t at, std::size_t value, int length) {
    for (int byte = 0; byte < length; ++byte) file[at + byte] = static_cast<std::uint8_t>(value >> 8 * byte);
  };
  std::ranges::copy("II*\0"sv, file.begin());
  std::size_t at = file.size();
  file.resize(at + 2 + kEntryLength * entries.size() + 4);
  write(4, at, 4);
  write(at, entries.size(), 2);
  at += 2;
  for (const auto& [tag, type, bytes] : entries) {
    write(at, tag, 2);
    write(at + 2, type, 2);
    write(at + 4, bytes.size() / lengthOf(type), 4);
    write(at + 8, bytes.size() <= 4 ? bytes.littleEndian(0, 4) : file.size(), 4);
    file.insert(file.end(), bytes.begin(), bytes.end());
    at += kEntryLength;
  }
  return file;
}

}  // namespace huetrail::tiff
