// Where each maker keeps a RAW file's tags, size and sensor data.
#include <chrono>
#include <cstdio>

#include "core/image/containers/boxes.hpp"
#include "core/image/containers/containers.hpp"

namespace huetrail {
namespace {

using namespace tiff;
using namespace std::string_view_literals;
using Offset = ByteView::Offset;

/// No sensor is wider, so a tag that says more is wrong.
constexpr std::uint32_t kMaxSensorSide = 20'000;
/// A sensor's masked margins are less than this share of it.
constexpr double kMaxMargins = 0.1;
/// A CR3 has its tags within this many bytes of the start.
constexpr Offset kCanonHeadLength = 1 << 18;
constexpr int kMaxCrwRecords = 1024;

enum PanasonicTag : std::uint16_t {
  kTopBorder = 4,
  kLeftBorder,
  kBottomBorder,
  kRightBorder,
  kSensorData = 280
};
enum CrwTag : std::uint16_t {
  kCrwCamera = 0x080A,
  kCrwTime = 0x180E,
  kCrwImage = 0x1810,
  kCrwSensor = 0x2005
};
enum RafTag : std::uint16_t { kRafFullSize = 0x100, kRafCroppedSize = 0x111 };

Size plausible(std::uint32_t width, std::uint32_t height) {
  if (std::max(width, height) > kMaxSensorSide) return {};
  return {static_cast<int>(width), static_cast<int>(height)};
}

/// CRW counts seconds from 1970 on the camera's own clock.
std::vector<std::uint8_t> exifTime(std::uint32_t seconds) {
  using namespace std::chrono;
  const year_month_day day{sys_days{days{seconds / 86'400}}};
  std::vector<std::uint8_t> text(32);
  const int length = std::snprintf(reinterpret_cast<char*>(text.data()), text.size(),
                                   "%04d:%02u:%02u %02u:%02u:%02u", int{day.year()}, unsigned{day.month()},
                                   unsigned{day.day()}, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
  text.resize(length + 1);
  return text;
}

/// The record with this tag, in a heap or the heaps within it. A heap ends with the offset of its table.
ByteView crwRecord(ByteView outermost, std::uint16_t wanted) {
  std::vector<ByteView> heaps{outermost};
  for (int seen = 0; !heaps.empty();) {
    const ByteView heap = heaps.back();
    heaps.pop_back();
    const ByteView table = heap.from(heap.littleEndian(std::max<std::size_t>(heap.size(), 4) - 4, 4));
    for (Offset index = 0; index < table.littleEndian(0, 2); ++index) {
      if (++seen > kMaxCrwRecords) return {};
      const ByteView entry = table.from(2 + 10 * index);
      const std::uint32_t tag = entry.littleEndian(0, 2);
      const ByteView record = heap.from(entry.littleEndian(6, 4), entry.littleEndian(2, 4));
      if ((tag & 0x3FFF) == wanted) return tag == wanted ? record : entry.from(2, 8);
      if ((tag & 0xF800) == 0x2800 || (tag & 0xF800) == 0x3000) heaps.push_back(record);
    }
  }
  return {};
}

}  // namespace

Size readTiffRaw(ByteView file, Metadata& metadata) {
  readTiffTags(file, metadata);
  const auto first = Directory::first(file);
  if (file.has("IIU")) {
    if (first.has(kSensorData)) metadata.pictureData.push_back(file.from(first.number(kSensorData)));
    return plausible(first.number(kRightBorder) - first.number(kLeftBorder),
                     first.number(kBottomBorder) - first.number(kTopBorder));
  }
  std::vector<Directory> images = imagesOf(file);
  images.push_back(first.child(kExifDirectory));
  Size largest;
  std::vector<Size> crops;
  for (const Directory& image : images) {
    const Field crop = image.field(kDefaultCropSize);
    crops.push_back(plausible(crop[0], crop[1]));
    crops.push_back(plausible(image.number(kPixelWidth), image.number(kPixelHeight)));
    for (const Size size : {plausible(image.number(kWidth), image.number(kHeight)), crops.back()})
      largest = std::ranges::max(largest, size, {}, &Size::longSide);
  }
  const auto crop = std::ranges::find_if(
      crops, [&](Size size) { return size.longSide() > (1 - kMaxMargins) * largest.longSide(); });
  return crop == crops.end() ? largest : *crop;
}

Size readCanonCr3(ByteView file, Metadata& metadata) {
  const ByteView head = file.from(0, kCanonHeadLength);
  const auto tags = [&](std::string_view type) {
    const Offset at = head.find(type);
    return at < 4 ? ByteView{} : head.from(at + 4, std::max(8U, head.bigEndian(at - 4, 4)) - 8);
  };
  metadata.addExif(tags("CMT1"));
  metadata.addExif(tags("CMT2"));
  // The GPS directory stands first in a file of its own, where nothing would know its tags for that.
  if (const ByteView gps = tags("CMT4"); gps.has("II"))
    metadata.addExif(metadata.keep(fileOf({{kGpsDirectory, kLong, gps.from(4, 4)}}, gps)));
  forEachBox(file, [&](std::string_view type, ByteView body, bool) {
    if (type == "uuid" && body.has("\xBE\x7A\xCF\xCB")) metadata.addBlock(Block::Kind::kXmp, body.from(16));
    if (type == "mdat") metadata.pictureData.push_back(body);
  });
  const auto first = Directory::first(tags("CMT1"));
  return plausible(first.number(kWidth), first.number(kHeight));
}

Size readCanonCrw(ByteView file, Metadata& metadata) {
  const ByteView heap = file.from(file.littleEndian(2, 4));
  const ByteView camera = crwRecord(heap, kCrwCamera).from(0, 128);
  const Offset modelAt = camera.find("\0"sv) + 1;
  const ByteView time = metadata.keep(exifTime(crwRecord(heap, kCrwTime).littleEndian(0, 4)));
  metadata.addExif(metadata.keep(fileOf({{kMake, kText, camera.from(0, modelAt)},
                                         {kModel, kText, camera.from(modelAt)},
                                         {kDateTimeOriginal, kText, time}})));
  metadata.pictureData.push_back(crwRecord(heap, kCrwSensor));
  const ByteView image = crwRecord(heap, kCrwImage);
  const int degrees = (static_cast<std::int32_t>(image.littleEndian(12, 4)) % 360 + 360) % 360;
  metadata.offerOrientation(degrees == 90 ? 6 : degrees == 180 ? 3 : degrees == 270 ? 8 : 0);
  return plausible(image.littleEndian(0, 4), image.littleEndian(4, 4));
}

/// Its tags are those of its preview.
Size readFujiRaf(ByteView file, Metadata& metadata) {
  metadata.pictureData.push_back(file.from(file.bigEndian(100, 4), file.bigEndian(104, 4)));
  Size size;
  ByteView records = file.from(file.bigEndian(92, 4), file.bigEndian(96, 4)).from(4);
  for (; !records.empty(); records = records.from(4 + records.bigEndian(2, 2))) {
    const std::uint32_t tag = records.bigEndian(0, 2);
    if (tag == kRafCroppedSize || (tag == kRafFullSize && size.area() == 0))
      size = plausible(records.bigEndian(6, 2), records.bigEndian(4, 2));
  }
  return size;
}

Size readMinoltaMrw(ByteView file, Metadata& metadata) {
  const Offset headLength = Offset{file.bigEndian(4, 4)} + 8;
  metadata.pictureData.push_back(file.from(headLength));
  for (ByteView rest = file.from(8, headLength - 8); !rest.empty();
       rest = rest.from(Offset{rest.bigEndian(4, 4)} + 8)) {
    if (!rest.has("TTW", 1)) continue;
    const ByteView tags = rest.from(8, rest.bigEndian(4, 4));
    metadata.addExif(tags);
    const auto first = Directory::first(tags);
    metadata.addBlock(Block::Kind::kXmp, first.field(kXmp).bytes);
    return plausible(first.number(kWidth), first.number(kHeight));
  }
  return {};
}

}  // namespace huetrail
