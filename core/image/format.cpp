#include "core/image/format.hpp"

#include <array>

namespace huetrail {
namespace {

using namespace std::string_view_literals;

struct Signature {
  Format format;
  std::string_view mark;
  int at = 0;
};

constexpr std::array kSignatures{
    Signature{Format::kJpeg, "\xFF\xD8\xFF"},
    Signature{Format::kPng, "\x89PNG\r\n\x1A\n"},
    Signature{Format::kGif, "GIF87a"},
    Signature{Format::kGif, "GIF89a"},
    Signature{Format::kWebp, "WEBPVP8", 8},
    Signature{Format::kRaw, "CR\x02\0"sv, 8},
    Signature{Format::kRaw, "HEAPCCDR", 6},
    Signature{Format::kRaw, "FUJIFILMCCD-RAW"},
    Signature{Format::kRaw, "IIRO"},
    Signature{Format::kRaw, "IIRS"},
    Signature{Format::kRaw, "MMOR"},
    Signature{Format::kRaw, "IIU\0"sv},
    Signature{Format::kRaw, "FOVb"},
    Signature{Format::kRaw, "\0MRM"sv},
    Signature{Format::kTiff, "II*\0"sv},
    Signature{Format::kTiff, "MM\0*"sv},
    Signature{Format::kBigTiff, "II+\0"sv},
    Signature{Format::kBigTiff, "MM\0+"sv},
    Signature{Format::kJpegXl, "\xFF\x0A"},
    Signature{Format::kJpegXl, "JXL \r\n", 4},
    Signature{Format::kJpeg2000, "jP  \r\n", 4},
    Signature{Format::kPhotoshop, "8BPS"},
    Signature{Format::kVideo, "\x1A\x45\xDF\xA3"},
    Signature{Format::kVideo, "AVI LIST", 8},
    Signature{Format::kVideo, "\0\0\x01\xBA"sv},
    Signature{Format::kVideo, "\x30\x26\xB2\x75"},
    Signature{Format::kVideo, "FLV\x01"},
    Signature{Format::kVideo, "moov", 4},
    Signature{Format::kVideo, "mdat", 4},
    Signature{Format::kVideo, "\x08wide", 3},
    Signature{Format::kVideo, "\0\0\0\x14pnot"sv},
};

/// HEIC, AVIF, Canon's CR3 and most videos are one container, and differ by the brands that it lists.
Format byBrands(ByteView file) {
  const ByteView brands = file.from(0, std::min(file.bigEndian(0, 4), 256U)).from(8);
  const auto lists = [&](auto... wanted) {
    for (ByteView::Offset at = 0; at < brands.size(); at += 4) {
      if ((brands.has(wanted, at) || ...)) return true;
    }
    return false;
  };
  if (lists("crx ")) return Format::kRaw;
  if (lists("avif", "avis")) return Format::kAvif;
  if (lists("heic", "heix", "mif1")) return Format::kHeic;
  return brands.has("M4A ") ? Format::kOther : Format::kVideo;
}

bool isBmp(ByteView file) {
  const std::uint32_t header = file.littleEndian(14, 4);
  return file.has("BM") && header >= 12 && header <= 124;
}

/// Camcorders write packets of 188 bytes, or of 192 with a time stamp, that each begin with a G.
bool isTransportStream(ByteView file) {
  const auto repeats = [&](int first, int step) {
    return file[first] == 'G' && file[first + step] == 'G' && file[first + 2 * step] == 'G';
  };
  return repeats(0, 188) || repeats(4, 192);
}

}  // namespace

Format formatOf(ByteView file) {
  for (const auto& [format, mark, at] : kSignatures) {
    if (file.has(mark, at)) return format;
  }
  if (file.has("ftyp", 4)) return byBrands(file);
  if (isBmp(file)) return Format::kBmp;
  return isTransportStream(file) ? Format::kVideo : Format::kOther;
}

std::string_view nameOf(Format format) {
  constexpr std::array kNames{"other", "video", "JPEG", "PNG",     "GIF",       "BMP",     "WebP",     "AVIF",
                              "HEIC",  "TIFF",  "RAW",  "JPEG XL", "JPEG 2000", "BigTIFF", "Photoshop"};
  return kNames.at(static_cast<std::size_t>(format));
}

}  // namespace huetrail
