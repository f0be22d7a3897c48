// The items of a HEIC or AVIF file (ISO/IEC 23008-12). libheif decodes what it finds of them and paints the
// rest green, so here it is seen that all are whole.
#include <map>

#include "core/image/containers/boxes.hpp"
#include "core/image/containers/containers.hpp"

namespace huetrail {
namespace {

using Offset = ByteView::Offset;
using namespace std::string_view_literals;

/// A gigapixel in tiles of 256 has fewer.
constexpr std::size_t kMaxExtents = 1 << 16;

struct Item {
  std::string_view type;
  bool isXmp = false;
  bool isThumbnail = false;
  bool isWhole = true;
  std::vector<ByteView> extents;
};
using Items = std::map<std::uint32_t, Item>;

/// Takes big-endian numbers off the front of a box.
struct Numbers {
  ByteView rest;

  Offset take(Offset length) {
    Offset value = 0;
    for (Offset at = 0; at < length; ++at) value = std::min(value, ByteView::kNowhere >> 10) << 8 | rest[at];
    rest = rest.from(length);
    return value;
  }
};

Items readTypes(ByteView info) {
  Items items;
  forEachBox(info.from(info[0] == 0 ? 6 : 8), [&](std::string_view, ByteView entry, bool) {
    const int idLength = entry[0] == 2 ? 2 : 4;
    if (items.size() >= kMaxExtents) throwCutOff();
    Item& item = items[entry.bigEndian(4, idLength)];
    item.type = entry.from(6 + idLength, 4).text();
    item.isXmp = item.type == "mime" && entry.find("application/rdf+xml") != ByteView::kNowhere;
  });
  return items;
}

void readLocations(ByteView locations, ByteView file, ByteView ownData, Items& items) {
  const std::uint8_t version = locations[0];
  const int offsetLength = locations[4] >> 4;
  const int lengthLength = locations[4] & 15;
  Numbers numbers{locations.from(6)};
  std::size_t extents = 0;
  Offset total = 0;
  for (Offset left = numbers.take(version < 2 ? 2 : 4); left > 0 && !numbers.rest.empty(); --left) {
    const auto item = items.find(static_cast<std::uint32_t>(numbers.take(version < 2 ? 2 : 4)));
    const ByteView data = version > 0 && (numbers.take(2) & 15) == 1 ? ownData : file;
    numbers.take(2);
    const Offset base = numbers.take(locations[5] >> 4);
    for (Offset count = numbers.take(2); count > 0; --count) {
      if (version > 0) numbers.take(locations[5] & 15);
      const Offset at = base + numbers.take(offsetLength);
      const Offset length = numbers.take(lengthLength);
      const ByteView extent = length == 0 ? data.from(at) : data.from(at, length);
      // Equal tiles may share their bytes, but not without end.
      total += extent.size();
      if (++extents > kMaxExtents || total > Offset{file.size()} * 4 + (1 << 24)) throwCutOff();
      if (item == items.end()) continue;
      item->second.extents.push_back(extent);
      item->second.isWhole &= !extent.empty() && extent.size() >= length;
    }
  }
}

void markThumbnails(ByteView references, Items& items) {
  forEachBox(references.from(4), [&](std::string_view type, ByteView body, bool) {
    const auto item = items.find(body.bigEndian(0, references[0] == 0 ? 2 : 4));
    if (type == "thmb" && item != items.end()) item->second.isThumbnail = true;
  });
}

/// An unfinished download may be filled up with zeros, in which coded HEVC never ends.
bool endsInZeros(const Item& item) {
  const ByteView last = item.extents.empty() ? ByteView{} : item.extents.back();
  return item.type == "hvc1" && last.text().ends_with("\0\0\0\0\0\0\0\0"sv);
}

ByteView joined(const Item& item, Metadata& metadata) {
  if (item.extents.size() == 1) return item.extents.front();
  std::vector<std::uint8_t> bytes;
  for (const ByteView extent : item.extents) bytes.insert(bytes.end(), extent.begin(), extent.end());
  return metadata.keep(std::move(bytes));
}

}  // namespace

void readHeif(ByteView file, Metadata& metadata) {
  const ByteView meta = findBox(file, "meta").from(4);
  forEachBox(findBox(findBox(meta, "iprp"), "ipco"), [&](std::string_view type, ByteView body, bool) {
    metadata.turnsItself |= type == "irot" || type == "imir";
    if (type == "ispe") checkedSize(std::max(1U, body.bigEndian(4, 4)), std::max(1U, body.bigEndian(8, 4)));
    if (type == "clap") metadata.pictureData.push_back(body);
  });
  Items items = readTypes(findBox(meta, "iinf"));
  readLocations(findBox(meta, "iloc"), file, findBox(meta, "idat"), items);
  markThumbnails(findBox(meta, "iref"), items);
  for (const auto& [id, item] : items) {
    if (item.type == "Exif" || item.type == "mime" || item.type == "uri " || item.isThumbnail) {
      if (!metadata.takesBlocks()) continue;
      if (item.type == "Exif") metadata.addExif(afterExifOffset(joined(item, metadata)));
      if (item.isXmp) metadata.addBlock(Block::Kind::kXmp, joined(item, metadata));
    } else {
      if (!item.isWhole || endsInZeros(item)) throwCutOff();
      metadata.pictureData.insert(metadata.pictureData.end(), item.extents.begin(), item.extents.end());
    }
  }
  // A sequence keeps its pictures in a track, and may have no item.
  if (metadata.pictureData.empty()) metadata.pictureData = {file};
}

}  // namespace huetrail
