#include "core/image/jpeg/header.hpp"

#include <bit>
#include <cstring>
#include <map>

namespace huetrail::jpeg {
namespace {

using namespace std::string_view_literals;

constexpr int kNoAdobeSegment = -1;
constexpr std::string_view kExtendedXmpMark = "http://ns.adobe.com/xmp/extension/\0"sv;
constexpr int kXmpDigestLength = 32;
/// 16 MB.
constexpr std::size_t kMaxXmpParts = 256;

bool isFrame(std::uint8_t marker) { return (marker & 0xF0) == 0xC0 && (marker == 0xC0 || marker % 4 != 0); }

void readFrame(const Segment& frame, Header& header) {
  const ByteView body = frame.body();
  header.size = checkedSize(body.bigEndian(3, 2), body.bigEndian(1, 2));
  if ((frame.marker & 8) != 0)
    throw ImageError("It is an arithmetic-coded JPEG, which Huetrail does not read.");
  if (frame.marker > kProgressiveFrame)
    throw ImageError("It is a lossless or hierarchical JPEG, which Huetrail does not read.");
  if (body[0] != 8) throw ImageError("It is a 12-bit JPEG, which Huetrail does not read.");
  const int count = body[5];
  if (count != 1 && count != 3 && count != 4) throwCutOff();
  for (int at = 6; at < 6 + 3 * count; at += 3) {
    Component component{body[at], body[at + 1] >> 4, body[at + 1] & 15, body[at + 2]};
    if (std::min(component.across, component.down) < 1 || std::max(component.across, component.down) > 4 ||
        component.quantisationTable > 3)
      throwCutOff();
    if (count == 1) component.across = component.down = 1;
    header.components.push_back(component);
  }
  header.progressive = frame.marker == kProgressiveFrame;
  header.frame = frame.whole;
}

/// Nothing in the standard says what the components are; these are the conventions that decoders share.
ColourModel modelOf(const std::vector<Component>& components, bool isJfif, int adobeTransform) {
  if (components.size() == 1) return ColourModel::kGrey;
  if (components.size() == 4) return adobeTransform == 2 ? ColourModel::kYcck : ColourModel::kCmyk;
  const bool namedRgb = components[0].id == 'R' && components[1].id == 'G' && components[2].id == 'B';
  return namedRgb || (adobeTransform == 0 && !isJfif) ? ColourModel::kRgb : ColourModel::kYcc;
}

/// Each part has the digest of the whole, its length and the part's offset. An editor may leave stale parts
/// behind, whose digest the main packet no longer names.
std::vector<ByteView> extensionOf(ByteView xmp, const std::vector<ByteView>& parts) {
  std::map<std::uint32_t, ByteView> byOffset;
  std::string_view named;
  std::string_view stale;
  for (const ByteView& part : parts) {
    const std::string_view digest = part.from(0, kXmpDigestLength).text();
    if (named.empty() && digest != stale) (xmp.find(digest) == ByteView::kNowhere ? stale : named) = digest;
    if (digest == named)
      byOffset.emplace(part.bigEndian(kXmpDigestLength + 4, 4), part.from(kXmpDigestLength + 8));
  }
  std::vector<ByteView> ordered;
  ordered.reserve(byOffset.size());
  for (const auto& [offset, part] : byOffset) ordered.push_back(part);
  return ordered;
}

/// The length of the entropy-coded data that `rest` begins with. It looks at 16 bytes a step.
std::size_t scanLength(ByteView rest) {
  using Sixteen = std::uint8_t __attribute__((vector_size(16)));
  using Halves = std::uint64_t __attribute__((vector_size(16)));
  std::size_t at = 0;
  for (; at + 17 <= rest.size(); at += 16) {
    Sixteen first;
    Sixteen second;
    std::memcpy(&first, rest.begin() + at, 16);
    std::memcpy(&second, rest.begin() + at + 1, 16);
    const auto ends = std::bit_cast<Halves>((first == 0xFF) & (second != 0) & ((second & 0xF8) != 0xD0));
    if ((ends[0] | ends[1]) != 0) break;
  }
  while (at < rest.size() &&
         (rest[at] != 0xFF || rest[at + 1] == 0 || (rest[at + 1] & 0xF8) == kFirstRestart))
    ++at;
  return at;
}

}  // namespace

Segment takeSegment(ByteView& rest) {
  for (ByteView::Offset at = rest.find("\xFF"); at != ByteView::kNowhere; at = rest.find("\xFF", at + 1)) {
    const std::uint8_t marker = rest[at + 1];
    if (marker < kBaselineFrame || marker == 0xFF || (marker >= kFirstRestart && marker <= kLastRestart))
      continue;
    const bool standsAlone = marker == kStartOfImage || marker == kEndOfImage;
    const ByteView::Offset length = 2 + (standsAlone ? 0 : rest.bigEndian(at + 2, 2));
    if (at + length > rest.size()) break;
    const Segment segment{marker, rest.from(at, length)};
    rest = rest.from(at + length);
    return segment;
  }
  rest = {};
  return {};
}

Header readHeader(ByteView file) {
  Header header;
  std::map<int, ByteView> profileParts;
  std::vector<ByteView> xmpParts;
  bool isJfif = false;
  int adobeTransform = kNoAdobeSegment;
  for (Segment segment = takeSegment(file); segment.marker != kStartOfScan; segment = takeSegment(file)) {
    const auto [marker, body] = std::pair{segment.marker, segment.body()};
    if (marker == kNoMarker) throwCutOff();
    if (isFrame(marker) && header.components.empty()) readFrame(segment, header);
    if (marker == kApp0 && body.has("JFIF")) isJfif = true;
    if (marker == kApp1 && body.has("Exif\0"sv) && header.exif.empty()) header.exif = body;
    if (marker == kApp1 && body.has("http://ns.adobe.com/xap/"))
      header.xmp = body.from(body.find("\0"sv) + 1);
    if (marker == kApp1 && body.has(kExtendedXmpMark) && xmpParts.size() < kMaxXmpParts)
      xmpParts.push_back(body.from(kExtendedXmpMark.size()));
    if (marker == kApp13 && body.has("Photoshop 3.0\0"sv))
      header.photoshop.insert(header.photoshop.end(), body.from(14).begin(), body.end());
    if (marker == kApp2 && body.has("ICC_PROFILE")) profileParts.emplace(body[12], body.from(14));
    if (marker == kApp14 && body.has("Adobe")) adobeTransform = body[11];
  }
  if (header.components.empty()) throwCutOff();
  header.model = modelOf(header.components, isJfif, adobeTransform);
  header.extendedXmp = extensionOf(header.xmp, xmpParts);
  for (const auto& [number, part] : profileParts)
    header.profile.insert(header.profile.end(), part.begin(), part.end());
  return header;
}

void listCodedSegments(ByteView file, std::vector<ByteView>& segments) {
  bool hasScan = false;
  for (Segment segment = takeSegment(file); segment.marker != kNoMarker; segment = takeSegment(file)) {
    if (hasScan && (segment.marker == kEndOfImage || segment.marker == kStartOfImage)) return;
    if (segment.marker >= kApp0 || segment.body().empty()) continue;
    segments.push_back(segment.whole);
    if (segment.marker != kStartOfScan) continue;
    hasScan = true;
    file = file.from(segments.emplace_back(file.from(0, scanLength(file))).size());
  }
}

Size colourPictureSize(ByteView bytes) {
  Size size;
  while (bytes[0] == 0xFF && bytes[1] >= kBaselineFrame) {
    const Segment segment = takeSegment(bytes);
    const ByteView body = segment.body();
    if (segment.marker == kStartOfScan) return size;
    if (!isFrame(segment.marker)) continue;
    if (segment.marker > kProgressiveFrame || body[0] != 8 || body[5] != 3) break;
    size = {static_cast<int>(body.bigEndian(3, 2)), static_cast<int>(body.bigEndian(1, 2))};
  }
  return {};
}

}  // namespace huetrail::jpeg
