#include "core/image/exif.hpp"

#include <cctype>
#include <chrono>

namespace huetrail {
namespace {

using namespace std::string_view_literals;

/// Bounds the work on a file whose directories point at each other.
constexpr int kMaxDirectories = 32;
constexpr std::size_t kMaxTextLength = 64;

enum Tag : std::uint16_t {
  kInteroperabilityIndex = 0x0001,
  kSubfileType = 0x00FE,
  kWidth = 0x0100,
  kHeight = 0x0101,
  kPhotometric = 0x0106,
  kMake = 0x010F,
  kModel = 0x0110,
  kOrientation = 0x0112,
  kSubDirectories = 0x014A,
  kCfaPattern = 0x828E,
  kExifDirectory = 0x8769,
  kProfile = 0x8773,
  kDateTimeOriginal = 0x9003,
  kDateTimeDigitized = 0x9004,
  kColourSpace = 0xA001,
  kPixelWidth = 0xA002,
  kPixelHeight = 0xA003,
  kInteroperabilityDirectory = 0xA005,
  kDngVersion = 0xC612,
};
constexpr std::uint32_t kReducedCopy = 1;
constexpr std::uint32_t kSrgb = 1;
constexpr std::uint32_t kRgb = 2;
constexpr std::uint32_t kColourFilterArray = 32803;
constexpr std::uint32_t kLinearRaw = 34892;

/// Takes "2024:07:31 18:05:09" with any separators. A camera whose clock was never set writes zeros or
/// blanks.
std::string isoTime(std::string_view text) {
  std::string time = "0000-00-00T00:00:00";
  if (text.size() < time.size()) return {};
  for (std::size_t i = 0; i < time.size(); ++i) {
    if (time[i] != '0') continue;
    if (text[i] < '0' || text[i] > '9') return {};
    time[i] = text[i];
  }
  const auto field = [&](int at, int length = 2) { return std::stoi(time.substr(at, length)); };
  const auto date = std::chrono::year{field(0, 4)} / field(5) / field(8);
  return date.ok() && field(0, 4) > 1800 && field(11) < 24 && field(14) < 60 && field(17) < 60 ? time : "";
}

std::string tidy(ByteView value) {
  std::string text(value.from(0, std::min<ByteView::Offset>(value.find("\0"sv), kMaxTextLength)).text());
  std::erase_if(text, [](unsigned char letter) { return letter < ' '; });
  text.erase(text.find_last_not_of(' ') + 1);
  return text.erase(0, text.find_first_not_of(' '));
}

/// "NIKON CORPORATION" and "NIKON D90" give "NIKON D90"; "Apple" and "iPhone 6" give "Apple iPhone 6".
std::string cameraName(const std::string& make, const std::string& model) {
  const auto firstWord = [](const std::string& text) { return text.substr(0, text.find(' ')); };
  const auto lower = [](std::string text) {
    for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return ' ' + text + ' ';
  };
  if (model.empty()) return make;
  const bool namesMaker = lower(make).find(lower(firstWord(model))) != std::string::npos;
  if (make.empty() || namesMaker) return model;
  return (make.starts_with("EASTMAN") ? "KODAK" : firstWord(make)) + ' ' + model;
}

class Reader {
 public:
  explicit Reader(ByteView tiff) : tiff_(tiff), bigEndian_(tiff.has("MM")) {}

  Exif read() {
    if (!bigEndian_ && !tiff_.has("II")) return {};
    readDirectory(number(tiff_, 4, 4), true);
    if (exif_.taken.empty()) exif_.taken = digitized_;
    exif_.camera = cameraName(make_, model_);
    // An editor that converts to sRGB may leave the camera's tag behind.
    exif_.adobeRgb &= !saysSrgb_;
    return exif_;
  }

 private:
  std::uint32_t number(ByteView bytes, ByteView::Offset at, int length) const {
    return bigEndian_ ? bytes.bigEndian(at, length) : bytes.littleEndian(at, length);
  }

  void readDirectory(ByteView::Offset at, bool isFirst) {
    if (at == 0 || ++directories_ > kMaxDirectories) return;
    ByteView entries = tiff_.from(at + 2, 12 * number(tiff_, at, 2));
    for (; entries.size() >= 12; entries = entries.from(12)) {
      const std::uint32_t type = number(entries, 2, 2);
      const int unit = type == 3 ? 2 : type == 4 || type == 13 ? 4 : 1;
      const auto length = ByteView::Offset{number(entries, 4, 4)} * unit;
      const ByteView value =
          length <= 4 ? entries.from(8, length) : tiff_.from(number(entries, 8, 4), length);
      const std::uint32_t tag = number(entries, 0, 2);
      if (isFirst) takeFromFirst(tag, value, number(value, 0, unit));
      take(tag, value, number(value, 0, unit));
    }
  }

  /// Later directories repeat these tags for thumbnails and previews.
  void takeFromFirst(std::uint32_t tag, ByteView value, std::uint32_t first) {
    if (tag == kOrientation && first <= 8) exif_.orientation = static_cast<int>(first);
    if (tag == kWidth) exif_.width = first;
    if (tag == kHeight) exif_.height = first;
    if (tag == kMake) make_ = tidy(value);
    if (tag == kModel) model_ = tidy(value);
    if (tag == kProfile) exif_.profile = value;
    if (tag == kSubfileType) exif_.hasSensorData |= first == kReducedCopy;
    if (tag == kPhotometric) exif_.beginsWithRgb = first == kRgb;
    if (tag == kDngVersion) exif_.isDng = true;
  }

  void take(std::uint32_t tag, ByteView value, std::uint32_t first) {
    if (tag == kDateTimeOriginal) exif_.taken = isoTime(value.text());
    if (tag == kDateTimeDigitized) digitized_ = isoTime(value.text());
    if (tag == kColourSpace) saysSrgb_ = first == kSrgb;
    if (tag == kInteroperabilityIndex) exif_.adobeRgb |= value.has("R03");
    if (tag == kWidth || tag == kHeight || tag == kPixelWidth || tag == kPixelHeight)
      exif_.longestSide = std::max(exif_.longestSide, first);
    exif_.hasSensorData |= tag == kDngVersion || tag == kCfaPattern ||
                           (tag == kPhotometric && (first == kColourFilterArray || first == kLinearRaw));
    if (tag == kExifDirectory || tag == kInteroperabilityDirectory || tag == kSubDirectories) {
      for (std::size_t at = 0; at < std::min<std::size_t>(value.size(), 4 * kMaxDirectories); at += 4)
        readDirectory(number(value, at, 4), false);
    }
  }

  ByteView tiff_;
  bool bigEndian_;
  int directories_ = 0;
  bool saysSrgb_ = false;
  Exif exif_;
  std::string make_;
  std::string model_;
  std::string digitized_;
};

}  // namespace

Exif readExif(ByteView block) { return Reader(block.has("Exif\0"sv) ? block.from(6) : block).read(); }

std::string takenInXmp(ByteView xmp) {
  for (const std::string_view name : {"exif:DateTimeOriginal", "photoshop:DateCreated"}) {
    // An element's text follows `>`, and an attribute's value `="`.
    const ByteView rest = xmp.from(xmp.find(name) + name.size());
    if (std::string time = isoTime(rest.from(rest.has(">") ? 1 : 2).text()); !time.empty()) return time;
  }
  return {};
}

}  // namespace huetrail
