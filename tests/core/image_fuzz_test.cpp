// Damages small files at random and hands them to each parser of the core. Under the sanitizers, a read
// out of bounds fails the run. For a longer hunt: core_tests --gtest_filter='*Fuzz*' --gtest_shuffle
// --gtest_repeat=100, which takes a new seed each time and prints it.
#include <gtest/gtest.h>

#include <functional>
#include <random>

#include "core/image/exif.hpp"
#include "core/image/facts.hpp"
#include "core/image/jpeg/decoder.hpp"
#include "core/image/reduce.hpp"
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

TEST(Fuzz, HeadersOfEveryFormat) {
  const File exif = tiffFile(kCameraTags, true);
  const File xmp = "<exif:DateTimeOriginal>2020-01-02T03:04:05<";
  const File pngChunks = pngChunk("eXIf", exif) + pngChunk("cICP", "\x01\x0D\0\x01"s) +
                         pngChunk("iTXt", "XML:com.adobe.xmp" + xmp);
  const File jpeg = withSegment(withSegment(jpegFile({8, 8}), '\xE1', "Exif\0\0"s + exif), '\xE2',
                                "ICC_PROFILE\0\x01\x01profile"s);
  for (const File& file :
       {jpeg, pngFile({2, 2}, pngChunks), kGif, bmpFile({3, 2}), webpFile({8, 8}, exif), jpegXlFile(exif),
        tiffFile({{0x0100, 8}, {0x0101, 8}, {.id = 0x8773, .text = xmp}}), rawFile({{12, 8}, {24, 16}}),
        canonRawFile()}) {
    fuzz(file, 1500, [](ByteView bytes) {
      const Facts facts = readFacts(bytes);
      ASSERT_TRUE(facts.orientation >= 1 && facts.orientation <= 8);
      ASSERT_LE(facts.size.area(), 300'000'000);
    });
  }
}

TEST(Fuzz, ExifAndXmp) {
  for (const File& block : {tiffFile(kCameraTags), "exif:DateTimeOriginal=\"2020-01-02T03:04:05\""s}) {
    fuzz(block, 5000, [](ByteView bytes) {
      for (const std::string& taken : {readExif(bytes).taken, takenInXmp(bytes)})
        ASSERT_TRUE(taken.empty() || taken.size() == 19) << taken;
    });
  }
}

}  // namespace
}  // namespace huetrail::files
