// Damages small files at random and hands them to each parser of the core. Under the sanitizers, a read
// out of bounds fails the run. For a longer hunt: core_tests --gtest_filter='*Fuzz*' --gtest_shuffle
// --gtest_repeat=100, which takes a new seed each time and prints it.
#include <gtest/gtest.h>

#include <functional>
#include <random>

#include "core/image/jpeg/decoder.hpp"
#include "core/image/picture_hash.hpp"
#include "core/image/reduce.hpp"
#include "core/image/run_length_bmp.hpp"
#include "tests/core/image_files.hpp"

namespace huetrail::files {
namespace {

void damage(File& file, std::mt19937& random) {
  const std::size_t at = random() % file.size();
  const std::size_t length = 1 + random() % 8;
  const std::size_t way = random() % 16;
  if (way == 0)
    file.resize(at + 1);
  else if (way == 1)
    file.erase(at + 1, length);
  else if (way == 2)
    file.insert(at, file.substr(random() % file.size(), length * length));
  else if (way < 5)
    file.replace(at, length / 2, length / 2, way == 3 ? '\0' : '\xFF');
  else if (way < 10)
    file[at] ^= 1 << random() % 8;
  else
    file[at] = static_cast<char>(random());
}

/// Only `ImageError` may come of it. Some files must still be read, or the damage would test nothing deep.
void fuzz(const File& original, int rounds, const std::function<void(ByteView)>& parse) {
  std::mt19937 random(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1);
  int read = 0;
  for (int round = 0; round < rounds; ++round) {
    File file = original;
    for (int count = 0; count <= round % 4; ++count) damage(file, random);
    // Of the exact length, so that the byte after its end is out of bounds.
    const std::vector<std::uint8_t> bytes(file.begin(), file.end());
    try {
      parse(bytes);
      ++read;
    } catch (const ImageError& error) {
      ASSERT_STRNE(error.what(), "");
    }
  }
  EXPECT_GT(read, rounds / 20);
}

/// The layouts of CRW, MRW and RAF.
std::vector<File> makersRawFiles(const File& exif) {
  const auto heap = [](int tag, const File& record) {
    return record + littleEndian(1, 2) + littleEndian(tag, 2) + littleEndian(record.size(), 4) + File(4, 0) +
           littleEndian(record.size(), 4);
  };
  const File preview = jpegFile({8, 8});
  const File minolta = "\0TTW"s + bigEndian(exif.size(), 4) + exif;
  const File fujiSize = bigEndian(1, 4) + "\x01\x11\0\x04\0\x40\0\x40"s;
  return {"II\x0E\0\0\0HEAPCCDR"s + heap(0x300A, preview + heap(0x080A, "Canon\0EOS\0"s)),
          "\0MRM"s + bigEndian(minolta.size(), 4) + minolta + preview,
          "FUJIFILMCCD-RAW" + File(77, 0) + bigEndian(108, 4) + bigEndian(12, 4) + File(8, 0) + fujiSize +
              preview};
}

TEST(Fuzz, JpegDecoder) {
  int turn = 0;
  for (const JpegKind& kind : kJpegKinds) {
    fuzz(jpegFile({37, 21}, kind), 250, [&](ByteView file) {
      const jpeg::Header header = jpeg::readHeader(file);
      const Picture picture = jpeg::decodeScaled(file, header, 1 << turn++ % 4);
      reduce(picture, 1 + turn % 8, {5, 3});
      if (turn % 5 == 0) jpeg::bareFile(file, header);
    });
  }
}

TEST(Fuzz, SkimmingOfLongScans) {
  for (const int restartInterval : {0, 4}) {
    fuzz(jpegFile({400, 320}, {.restartInterval = restartInterval, .quality = 100}), 150,
         [](ByteView file) { jpeg::decodeScaled(file, jpeg::readHeader(file), 1); });
  }
}

TEST(Fuzz, HeadersOfEveryFormat) {
  const File exif = tiffFile(kCameraTags, true);
  const File xmp = "<exif:DateTimeOriginal>2020-01-02T03:04:05<";
  const File pngChunks =
      pngChunk("eXIf", exif) + pngChunk("cICP", "\x01\x0D\0\x01"s) +
      pngChunk("iTXt", "XML:com.adobe.xmp\0\0\0\0\0"s + xmp) +
      pngChunk("tEXt", "Raw profile type iptc\0\niptc\n 8\n3842494d0404\n0000000000021c02"s);
  const File jpeg = withSegment(withSegment(jpegFile({8, 8}), '\xE1', "Exif\0\0"s + exif), '\xE2',
                                "ICC_PROFILE\0\x01\x01profile"s);
  std::vector<File> files = makersRawFiles(exif);
  files.insert(
      files.end(),
      {jpeg, pngFile({2, 2}, pngChunks), kGif, bmpFile({3, 2}), webpFile({8, 8}, exif), jpegXlFile(exif),
       tiffFile({{0x0100, 8}, {0x0101, 8}, {.id = 0x8773, .text = xmp}}), rawFile({{12, 8}, {24, 16}}),
       canonRawFile(),
       heifFile({{"hvc1", "picture"}, {"Exif", File(4, 0) + exif}, {"mime", xmp}}, box("irot", "1"))});
  for (const File& file : files) {
    fuzz(file, 1500, [](ByteView bytes) {
      const Metadata metadata = readMetadata(bytes);
      ASSERT_EQ(pictureHash(metadata).size(), 32);
      ASSERT_TRUE(metadata.orientation >= 1 && metadata.orientation <= 8);
      ASSERT_LE(metadata.size.area(), 300'000'000);
    });
  }
}

TEST(Fuzz, TiffAndBmpDecoders) {
  const File samples(96, '\x35');
  const File deflated = "\x78\x01\x01\x60\0\x9F\xFF"s + samples + File(4, 0);
  const std::vector<Tag> tiles{{256, 5}, {257, 3}, {258, 8}, {322, 8}, {323, 8}, {324, 8}, {325, 64}};
  std::vector<File> files{
      tiffPicture({4, 3}, {{258, 16}, {262, 2}, {277, 4}, {317, 2}, {338, 1}}, samples),
      tiffPicture({4, 2}, {{258, 32}, {259, 8}, {262, 2}, {277, 3}, {317, 3}, {339, 3}}, deflated, true),
      tiffPicture({5, 3}, {{258, 4}, {262, 3}, {.id = 320, .text = samples}}, samples),
      tiffPicture({3, 2}, {{258, 8}, {259, 5}}, bits("100000000 000000111 100000010 100000011 100000001")),
      tiffPicture({2, 1}, {{258, 8}, {259, 32773}, {262, 5}, {277, 4}},
                  "\xFC"
                  "a\x02"
                  "bcd"),
      tiffPicture({9, 9}, {{258, 8}, {259, 7}, {262, 6}, {277, 3}}, jpegFile({9, 9})),
      tiffFile(tiles),
      kRunLengthBmp,
  };
  for (const auto& [tags, data] : kFaxRows) files.push_back(tiffPicture({8, 2}, tags, data));
  for (const File& file : files) {
    fuzz(file, 1500, [](ByteView bytes) {
      const Metadata metadata = readMetadata(bytes);
      // Damage may make it a format that stb_image decodes, or a valid but slow blank page.
      if (metadata.size.area() > 100'000 || (metadata.format != Format::kTiff && !isRunLengthBmp(bytes)))
        return;
      ASSERT_GT(decode(bytes, metadata, 320).picture.size.area(), 0);
    });
  }
}

}  // namespace
}  // namespace huetrail::files
