#include "core/image/jpeg/decoder.hpp"

#include <bit>

#include "core/image/jpeg/scan.hpp"
#include "core/image/stb.hpp"

namespace huetrail::jpeg {
namespace {

using namespace std::string_view_literals;

/// Encoders write about ten. Each costs a pass over the picture, however few bytes it has.
constexpr int kMaxScans = 128;
constexpr std::uint64_t kAllCoefficients = ~std::uint64_t{0};

/// Frames of webcam video leave out the standard's tables (annex K). stb_image_write always writes those.
Segment standardHuffmanTables() {
  static const std::vector<std::uint8_t> file = onePixelJpeg(50);
  ByteView rest = file;
  Segment segment;
  while (segment.marker != kHuffmanTables) segment = takeSegment(rest);
  return segment;
}

Planes planesFor(const Header& header, int eighths, std::size_t fileLength) {
  Size unit{1, 1};
  for (const Component& component : header.components)
    unit = {std::max(unit.width, component.across), std::max(unit.height, component.down)};
  const Size units{divideUp(header.size.width, 8 * unit.width),
                   divideUp(header.size.height, 8 * unit.height)};
  // Each block takes a bit at least, so a short file cannot claim much memory.
  if (units.area() / 8 > static_cast<std::int64_t>(fileLength)) throwCutOff();
  Planes planes{{}, unit, units};
  for (const Component& component : header.components) {
    // Subsampled colour keeps more of each block, unless that would mean reading more than the means.
    const unsigned coarseness = std::min(unit.width / component.across, unit.height / component.down);
    const int side = eighths == 1 ? 1 : std::min<int>(8, eighths * std::bit_floor(coarseness));
    const Size visible{divideUp(header.size.width * component.across, 8 * unit.width),
                       divideUp(header.size.height * component.down, 8 * unit.height)};
    planes.planes.emplace_back(component, side, visible,
                               Size{units.width * component.across, units.height * component.down});
  }
  return planes;
}

/// Goes through a file's tables and scans until the picture is whole, and so never into what is appended.
class Reader {
 public:
  Planes planes;
  /// The stretches of the file that make up the picture.
  std::vector<ByteView> essentials;

  Reader(ByteView file, const Header& header, int eighths)
      : planes(planesFor(header, eighths, file.size())), header_(header), rest_(file), data_(file.size()) {
    const auto all = [&](auto holds) {
      return std::all_of(planes.planes.begin(), planes.planes.end(), holds);
    };
    while (!all([](const Plane& plane) { return plane.finished == kAllCoefficients; })) {
      const Segment segment = takeSegment(rest_);
      if (segment.marker == kNoMarker) throwCutOff();
      if (segment.marker == kEndOfImage) break;
      read(segment);
    }
    if (!all([](const Plane& plane) { return (plane.begun & 1) != 0; })) throwCutOff();
  }

 private:
  void read(const Segment& segment) {
    const ByteView body = segment.body();
    if (segment.marker == kStartOfScan) return readScanSegment(segment);
    if (segment.marker == kHuffmanTables)
      readHuffmanTables(body);
    else if (segment.marker == kQuantisationTables)
      readQuantisationTables(body);
    else if (segment.marker == kRestartInterval)
      restartInterval_ = static_cast<int>(body.bigEndian(0, 2));
    else if (segment.whole.begin() != header_.frame.begin())
      return;
    essentials.push_back(segment.whole);
  }

  void readHuffmanTables(ByteView body) {
    while (body.size() > 16) {
      const int slot = body[0];
      if ((slot & ~0x13) != 0) throwCutOff();
      body = body.from(1);
      (slot < 16 ? dcTables_ : acTables_)[slot & 3] = std::make_unique<HuffmanTable>(body);
    }
  }

  void readQuantisationTables(ByteView body) {
    while (body.size() > kCoefficients) {
      const int length = kCoefficients * (body[0] < 16 ? 1 : 2);
      quantisationTables_[body[0] & 3] = body.from(1, length);
      body = body.from(1 + length);
    }
  }

  void readScanSegment(const Segment& segment) {
    if (++scans_ > kMaxScans) throwCutOff();
    const auto isSet = [](const auto& table) { return table != nullptr; };
    if (std::none_of(dcTables_.begin(), dcTables_.end(), isSet)) {
      readHuffmanTables(standardHuffmanTables().body());
      essentials.push_back(standardHuffmanTables().whole);
    }
    const Scan scan = scanOf(segment.body());
    essentials.push_back(segment.whole);
    essentials.push_back(data_.take(rest_));
    readScan(scan, data_, planes.units);
    const std::uint64_t band = kAllCoefficients << scan.first & kAllCoefficients >> (63 - scan.last);
    for (const Scan::Part& part : scan.parts) {
      if (part.plane->begun == 0) takeQuantisers(*part.plane);
      part.plane->begun |= band;
      if (scan.lowBit == 0) part.plane->finished |= band;
    }
  }

  Scan scanOf(ByteView body) {
    const std::size_t count = body[0];
    Scan scan{.parts = {}, .progressive = header_.progressive, .restartInterval = restartInterval_};
    if (scan.progressive) {
      scan.first = body[2 * count + 1];
      scan.last = scan.first == 0 ? 0 : body[2 * count + 2];
      scan.refines = body[2 * count + 3] >= 16;
      scan.lowBit = body[2 * count + 3] & 15;
    }
    if (count == 0 || scan.first > scan.last || scan.last >= kCoefficients || (scan.first > 0 && count > 1))
      throwCutOff();
    // A scan names its components in the frame's order, so even repeated ids are told apart.
    auto plane = planes.planes.begin();
    for (std::size_t at = 1; at < 2 * count; at += 2, ++plane) {
      plane = std::find_if(plane, planes.planes.end(),
                           [&](const Plane& it) { return it.component.id == body[at]; });
      const auto* dc = dcTables_[body[at + 1] >> 4 & 3].get();
      auto* ac = acTables_[body[at + 1] & 3].get();
      if (plane == planes.planes.end() || (!dc && scan.first == 0 && !scan.refines) || (!ac && scan.last > 0))
        throwCutOff();
      scan.parts.push_back({&*plane, dc, ac});
    }
    return scan;
  }

  void takeQuantisers(Plane& plane) const {
    const ByteView table = quantisationTables_[plane.component.quantisationTable];
    if (table.empty()) throwCutOff();
    const int width = table.size() > kCoefficients ? 2 : 1;
    for (int index = 0; index <= plane.lastKept; ++index) {
      if (plane.places[index] >= 0)
        plane.quantisers[plane.places[index]] = table.bigEndian(index * width, width);
    }
  }

  const Header& header_;
  ByteView rest_;
  ScanData data_;
  std::array<std::unique_ptr<HuffmanTable>, 4> dcTables_;
  std::array<std::unique_ptr<HuffmanTable>, 4> acTables_;
  std::array<ByteView, 4> quantisationTables_;
  int restartInterval_ = 0;
  int scans_ = 0;
};

}  // namespace

Picture decodeScaled(ByteView file, const Header& header, int eighths) {
  return pixelsOf(Reader(file, header, eighths).planes, header, eighths);
}

std::vector<std::uint8_t> bareFile(ByteView file, const Header& header) {
  constexpr auto kJfif = "\xFF\xE0\0\x10JFIF\0\x01\x01\0\0\x01\0\x01\0\0"sv;
  constexpr auto kAdobeRgbModel =
      "\xFF\xEE\0\x0E"
      "Adobe\0\x64\0\0\0\0\0"sv;
  const Reader reader(file, header, 1);
  std::string bare = "\xFF\xD8";
  bare += header.model == ColourModel::kRgb ? kAdobeRgbModel : kJfif;
  for (const ByteView essential : reader.essentials) bare += essential.text();
  bare += "\xFF\xD9";
  return {bare.begin(), bare.end()};
}

}  // namespace huetrail::jpeg
