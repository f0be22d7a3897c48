// Small picture files, made byte by byte or by libjpeg, which shares no code with the core.
#pragma once

#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include "core/image/decode.hpp"
#include "core/image/stb.hpp"
// It needs FILE and size_t before it.
#include <jpeglib.h>

namespace huetrail::files {

using namespace std::string_literals;
using File = std::string;

inline ByteView view(const File& file) {
  return std::span{reinterpret_cast<const std::uint8_t*>(file.data()), file.size()};
}

inline Picture decoded(const File& file) { return decode(view(file), readMetadata(view(file)), 320).picture; }

inline File bigEndian(std::size_t value, int length) {
  File bytes;
  while (length-- > 0) bytes += static_cast<char>(value >> 8 * length);
  return bytes;
}

inline File littleEndian(std::size_t value, int length) {
  const File bytes = bigEndian(value, length);
  return {bytes.rbegin(), bytes.rend()};
}

/// Slow waves of colour, with a fine texture that fills every frequency of a JPEG.
inline Picture waves(Size size) {
  Picture picture(size, Channels::kOpaque);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const int texture = (x * 7 + y * 13 + x * y) % 17 - 8;
      for (int channel = 0; channel < 3; ++channel) {
        const double wave = std::sin((x + 2.0 * channel * y) / 90 + 2 * channel);
        picture.row(y)[4 * x + channel] = static_cast<int>(128 + 90 * wave) + texture;
      }
      picture.row(y)[4 * x + 3] = 255;
    }
  }
  return picture;
}

struct JpegKind {
  const char* name = "Baseline";
  J_COLOR_SPACE space = JCS_YCbCr;
  /// Blocks of the first component in each coding unit.
  Size sampling{2, 2};
  bool progressive = false;
  int restartInterval = 0;
  int quality = 85;
  bool scanEachComponent = false;
  bool arithmetic = false;
};

inline const std::vector<JpegKind> kJpegKinds{
    {},
    {.name = "FullColour", .sampling = {1, 1}, .quality = 100},
    {.name = "HalfWidthColour", .sampling = {2, 1}},
    {.name = "HalfHeightColour", .sampling = {1, 2}},
    {.name = "QuarterWidthColour", .sampling = {4, 1}},
    {.name = "Restarts", .restartInterval = 3},
    {.name = "ScanEachComponent", .scanEachComponent = true},
    {.name = "Progressive", .progressive = true},
    {.name = "ProgressiveWithRestarts", .sampling = {2, 1}, .progressive = true, .restartInterval = 5},
    {.name = "Grey", .space = JCS_GRAYSCALE},
    {.name = "ProgressiveGrey", .space = JCS_GRAYSCALE, .progressive = true},
    {.name = "Rgb", .space = JCS_RGB, .sampling = {1, 1}},
    {.name = "Cmyk", .space = JCS_CMYK, .sampling = {1, 1}},
    {.name = "Ycck", .space = JCS_YCCK},
};

inline File jpegFile(Size size, const JpegKind& kind = {}) {
  const Picture picture = waves(size);
  jpeg_error_mgr errors{};
  jpeg_compress_struct job{};
  job.err = jpeg_std_error(&errors);
  jpeg_create_compress(&job);
  unsigned char* bytes = nullptr;
  unsigned long length = 0;
  jpeg_mem_dest(&job, &bytes, &length);
  job.image_width = size.width;
  job.image_height = size.height;
  job.input_components = 4;
  job.in_color_space = kind.space == JCS_CMYK || kind.space == JCS_YCCK ? JCS_CMYK : JCS_EXT_RGBX;
  jpeg_set_defaults(&job);
  jpeg_set_colorspace(&job, kind.space);
  jpeg_set_quality(&job, kind.quality, TRUE);
  job.comp_info[0].h_samp_factor = kind.sampling.width;
  job.comp_info[0].v_samp_factor = kind.sampling.height;
  job.restart_interval = kind.restartInterval;
  job.arith_code = static_cast<boolean>(kind.arithmetic);
  if (kind.progressive) jpeg_simple_progression(&job);
  static const jpeg_scan_info kScans[]{{1, {0}, 0, 63, 0, 0}, {1, {1}, 0, 63, 0, 0}, {1, {2}, 0, 63, 0, 0}};
  if (kind.scanEachComponent) job.scan_info = kScans, job.num_scans = 3;
  jpeg_start_compress(&job, TRUE);
  for (int y = 0; y < size.height; ++y) {
    JSAMPROW row = picture.row(y);
    jpeg_write_scanlines(&job, &row, 1);
  }
  jpeg_finish_compress(&job);
  jpeg_destroy_compress(&job);
  File file(bytes, bytes + length);
  std::free(bytes);
  return file;
}

inline File withSegment(const File& jpeg, char marker, const File& body) {
  return jpeg.substr(0, 2) + '\xFF' + marker + bigEndian(body.size() + 2, 2) + body + jpeg.substr(2);
}

/// A TIFF tag with a number, with a text, or with a directory of further tags.
struct Tag {
  int id;
  std::uint32_t number = 0;
  File text = {};
  std::vector<Tag> directory = {};
};

inline File tiffDirectory(const std::vector<Tag>& tags, std::size_t at, File (*number)(std::size_t, int)) {
  File entries = number(tags.size(), 2);
  File values;
  for (const Tag& tag : tags) {
    const std::size_t valueAt = at + 6 + 12 * tags.size() + values.size();
    entries += number(tag.id, 2);
    if (tag.text.empty()) {
      entries += number(4, 2) + number(1, 4) + number(tag.directory.empty() ? tag.number : valueAt, 4);
      if (!tag.directory.empty()) values += tiffDirectory(tag.directory, valueAt, number);
    } else {
      const File inPlace = (tag.text + File(4, 0)).substr(0, 4);
      entries += number(2, 2) + number(tag.text.size() + 1, 4);
      entries += tag.text.size() < 4 ? inPlace : number(valueAt, 4);
      values += tag.text + '\0';
    }
  }
  return entries + File(4, 0) + values;
}

inline File tiffFile(const std::vector<Tag>& tags, bool isBigEndian = false) {
  return isBigEndian ? "MM\0*\0\0\0\x08"s + tiffDirectory(tags, 8, bigEndian)
                     : "II*\0\x08\0\0\0"s + tiffDirectory(tags, 8, littleEndian);
}

inline const std::vector<Tag> kCameraTags{
    {.id = 0x010F, .text = "NIKON CORPORATION"},
    {.id = 0x0110, .text = "NIKON D90"},
    {.id = 0x0112, .number = 6},
    {.id = 0x8769, .directory = {{.id = 0x9003, .text = "2024:07:31 18:05:09"}}},
};

/// As Nikon lays it out: a tiny first page, the sensor's directory, and previews among other bytes.
inline File rawFile(const std::vector<Size>& previews) {
  std::vector<Tag> tags = kCameraTags;
  tags.insert(tags.end(), {{0x0100, 160}, {0x0101, 120}, {0x0106, 2}});
  tags.push_back({.id = 0x014A, .directory = {{0x0100, 6000}, {0x0101, 4000}, {0x0106, 32803}}});
  File file = tiffFile(tags);
  for (const Size size : previews) file += "\xFF\xD8\xFF\x01 sensor data" + jpegFile(size);
  return file;
}

/// Checksums are left zero, since nothing here reads them.
inline File pngChunk(const File& type, const File& body) {
  return bigEndian(body.size(), 4) + type + body + File(4, 0);
}

inline File pngFile(Size size, const File& chunks = {}) {
  const std::vector<std::uint8_t> bytes = encodePng(waves(size));
  return File(bytes.begin(), bytes.end()).insert(33, chunks);
}

/// Two pixels, red and transparent, after a comment.
inline const File kGif =
    "GIF89a\x02\0\x01\0\x80\0\0\xFF\0\0\0\0\xFF"
    "!\xFE\x02hi\0!\xF9\x04\x01\0\0\x01\0,\0\0\0\0\x02\0\x01\0\0\x02\x02\x44\x0A\0;"s;

inline File bmpFile(Size size) {
  const File pixels((size.width * 3 + 3) / 4 * 4 * size.height, '\x40');
  return "BM" + File(8, 0) + littleEndian(54, 4) + littleEndian(40, 4) + littleEndian(size.width, 4) +
         littleEndian(size.height, 4) + "\x01\0\x18\0"s + File(24, 0) + pixels;
}

/// Only its headers.
inline File webpFile(Size size, const File& exif) {
  const File body = "WEBPVP8X\x0A\0\0\0\x08\0\0\0"s + littleEndian(size.width - 1, 3) +
                    littleEndian(size.height - 1, 3) + "EXIF" + littleEndian(exif.size(), 4) + exif;
  return "RIFF" + littleEndian(body.size(), 4) + body;
}

inline File box(const File& type, const File& body) { return bigEndian(body.size() + 8, 4) + type + body; }

/// Only the header of a picture of 64 x 64.
inline const File kJpegXlCodestream = "\xFF\x0A\x4F\x06";

inline File jpegXlFile(const File& exif) {
  return box("JXL ", "\r\n\x87\n") + box("Exif", File(4, 0) + exif) + box("jxlc", kJpegXlCodestream);
}

inline File canonRawFile() {
  return box("ftyp", "crx \0\0\0\x01"s) + box("CMT1", tiffFile(kCameraTags)) +
         box("CMT2", tiffFile({{.id = 0x9003, .text = "2021:02:03 04:05:06"}})) + jpegFile({48, 32});
}

/// One strip of `data`, which the tags describe.
inline File tiffPicture(Size size, std::vector<Tag> tags, const File& data, bool isBigEndian = false) {
  const auto number = [](std::size_t value) { return static_cast<std::uint32_t>(value); };
  tags.insert(tags.end(),
              {{256, number(size.width)}, {257, number(size.height)}, {279, number(data.size())}, {273}});
  tags.back().number = number(tiffFile(tags).size());
  return tiffFile(tags, isBigEndian) + data;
}

/// Bits from a text of zeros and ones, in which spaces are for the eye.
inline File bits(File text) {
  std::erase(text, ' ');
  File bytes((text.size() + 7) / 8, 0);
  for (std::size_t at = 0; at < text.size(); ++at)
    bytes[at / 8] |= static_cast<char>((text[at] - '0') << (7 - at % 8));
  return bytes;
}

/// Two rows of eight pixels, "..###..." and ".####...", as each fax compression codes them.
inline const std::vector<std::pair<std::vector<Tag>, File>> kFaxRows{
    {{{259, 2}}, bits("0111 10 1000 000000  000111 011 1000")},
    {{{259, 3}}, bits("000000000001 0111 10 1000  000000000001 000111 011 1000")},
    {{{259, 3}, {292, 1}}, bits("000000000001 1 0111 10 1000  000000000001 0 010 1 1")},
    {{{259, 4}}, bits("001 0111 10 1  010 1 1")},
};

/// A HEIF file of these items, each a type and its bytes. The first is the picture.
inline File heifFile(const std::vector<std::pair<File, File>>& items, const File& properties = {}) {
  const auto head = [&](std::size_t at) {
    File infos = File(4, 0) + bigEndian(items.size(), 2);
    File locations = "\0\0\0\0\x44\0"s + bigEndian(items.size(), 2);
    for (std::size_t id = 1; id <= items.size(); ++id) {
      const auto& [type, data] = items[id - 1];
      infos += box("infe", "\x02\0\0\0"s + bigEndian(id, 2) + File(2, 0) + type + "\0application/rdf+xml"s);
      locations += bigEndian(id, 2) + bigEndian(1, 4) + bigEndian(at, 4) + bigEndian(data.size(), 4);
      at += data.size();
    }
    return box("ftyp", "heic\0\0\0\0mif1"s) +
           box("meta", File(4, 0) + box("iinf", infos) + box("iloc", locations) +
                           box("iprp", box("ipco", properties)));
  };
  File data;
  for (const auto& item : items) data += item.second;
  return head(head(0).size() + 8) + box("mdat", data);
}

/// Four by two pixels of a palette of red and blue: a run of blue below, and blue, red, blue and a gap above.
inline const File kRunLengthBmp =
    "BM" + File(8, 0) + littleEndian(62, 4) + littleEndian(40, 4) + littleEndian(4, 4) + littleEndian(2, 4) +
    "\x01\0\x08\0\x01"s + File(23, 0) + "\0\0\xFF\0\xFF\0\0\0"s + "\x04\x01\0\0\0\x03\x01\0\x01\0\0\x01"s;

}  // namespace huetrail::files
