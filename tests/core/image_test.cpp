#include <gtest/gtest.h>

#include <cstring>

#include "core/image/reduce.hpp"
#include "tests/core/image_files.hpp"

namespace huetrail::files {
namespace {

using Levels = std::vector<std::uint8_t>;

Levels levelsOf(const Picture& picture) { return {picture.bytes().begin(), picture.bytes().end()}; }

Picture pictureOf(Size size, const Levels& levels, Channels channels = Channels::kAlpha) {
  Picture picture(size, channels);
  std::memcpy(picture.row(0), levels.data(), levels.size());
  return picture;
}

TEST(Decode, KeepsTransparency) {
  const Levels levels = levelsOf(decoded(kGif));
  EXPECT_EQ(Levels(levels.begin(), levels.begin() + 4), (Levels{255, 0, 0, 255}));
  EXPECT_EQ(levels.at(7), 0);
}

TEST(Decode, ReadsRunLengthBmp) {
  EXPECT_EQ(levelsOf(decoded(kRunLengthBmp)),
            (Levels{0, 0, 255, 255, 255, 0, 0,   255, 0, 0, 255, 255, 0, 0, 0,   0,  //
                    0, 0, 255, 255, 0,   0, 255, 255, 0, 0, 255, 255, 0, 0, 255, 255}));
}

TEST(Tiff, ReadsEveryKindOfFax) {
  for (const auto& [tags, data] : kFaxRows) {
    const Levels levels = levelsOf(decoded(tiffPicture({8, 2}, tags, data)));
    std::string pixels;
    for (std::size_t at = 0; at < levels.size(); at += 4) pixels += levels[at] == 0 ? '#' : '.';
    EXPECT_EQ(pixels, "..###....####...") << tags[0].number;
  }
}

TEST(Tiff, FloatsOfEveryWidthAndByteOrderAreLinearLight) {
  // A quarter of white, which sRGB writes as 137.
  for (const auto& [length, word] :
       {std::pair<std::uint32_t, std::uint64_t>{2, 0x3400}, {4, 0x3E800000}, {8, 0x3FD0ULL << 48}}) {
    for (const bool isBigEndian : {false, true}) {
      const File sample = (isBigEndian ? bigEndian : littleEndian)(word, static_cast<int>(length));
      const File file = tiffPicture({1, 1}, {{258, 8 * length}, {262, 1}, {339, 3}}, sample, isBigEndian);
      EXPECT_EQ(levelsOf(decoded(file)), (Levels{137, 137, 137, 255})) << length;
    }
  }
}

TEST(Tiff, ASizeThatItsDataCannotFillIsRefused) {
  for (const std::uint32_t compression : {1, 4, 5, 7, 8, 32773})
    EXPECT_THROW(decoded(tiffPicture({17'000, 17'000}, {{259, compression}}, File(77'000, 0))), ImageError)
        << compression;
}

TEST(Tiff, AVastPageIsKeptAtASmallerSize) {
  // In group 4, a set bit is a white row below a white row.
  EXPECT_EQ(decoded(tiffPicture({6000, 6000}, {{259, 4}}, File(750, '\xFF'))).size, (Size{3000, 3000}));
}

TEST(Reduce, TurnsAsExifDefinesIt) {
  const Picture stored = pictureOf({3, 2}, {'a', 0, 0, 9, 'b', 0, 0, 9, 'c', 0, 0, 9,  //
                                            'd', 0, 0, 9, 'e', 0, 0, 9, 'f', 0, 0, 9});
  int orientation = 0;
  for (const char* rows : {"abcdef", "cbafed", "fedcba", "defabc", "adbecf", "daebfc", "fcebda", "cfbead"}) {
    ++orientation;
    const Levels levels = levelsOf(reduce(stored, orientation, turned(stored.size, orientation)));
    std::string letters;
    for (std::size_t at = 0; at < levels.size(); at += 4) letters += static_cast<char>(levels[at]);
    EXPECT_EQ(letters, rows) << orientation;
  }
}

TEST(Reduce, AveragesByArea) {
  const Picture three = pictureOf({3, 1}, {0, 0, 0, 255, 90, 255, 0, 255, 180, 0, 0, 255}, Channels::kOpaque);
  EXPECT_EQ(levelsOf(reduce(three, 1, {2, 1})), (Levels{30, 85, 0, 255, 150, 85, 0, 255}));
}

TEST(Reduce, TransparentPixelsLendNoColour) {
  const Picture two = pictureOf({2, 1}, {200, 0, 0, 254, 0, 255, 0, 0});
  EXPECT_EQ(levelsOf(reduce(two, 1, {1, 1})), (Levels{200, 0, 0, 127}));
}

TEST(Reduce, FitsAnyShape) {
  EXPECT_EQ(fitWithin({790, 36'861}, 384), (Size{8, 384}));
  EXPECT_EQ(fitWithin({60'000, 1}, 384), (Size{384, 1}));
  EXPECT_EQ(fitWithin({1, 1}, 384), (Size{1, 1}));
  EXPECT_EQ(levelsOf(reduce(pictureOf({1, 1}, {1, 2, 3, 4}), 1, {2, 1})), (Levels{1, 2, 3, 4, 1, 2, 3, 4}));
}

TEST(ColourSpace, WideGamutsComeBackToSrgb) {
  // How each space writes sRGB's pure green.
  const std::vector<std::pair<ColourSpace, Levels>> cases{{{.primaries = 12}, {117, 251, 76, 7}},
                                                          {kAdobeRgb, {144, 255, 60, 7}}};
  for (auto [space, green] : cases) {
    EXPECT_FALSE(isSrgb(space));
    convertToSrgb(green, space);
    for (const auto& [at, level] : {std::pair{0, 0}, {1, 255}, {2, 0}}) EXPECT_NEAR(green[at], level, 4);
    EXPECT_EQ(green[3], 7);
  }
}

TEST(ColourSpace, HdrPaperWhiteStaysWhiteAndBlackStaysBlack) {
  // ITU-R BT.2408 puts it at 58% of a PQ signal and at 75% of an HLG one.
  for (const auto& [transfer, signal] : {std::pair<int, std::uint8_t>{16, 148}, {18, 191}}) {
    Levels pixels{signal, signal, signal, 255, 0, 0, 0, 255};
    convertToSrgb(pixels, {.primaries = 9, .transfer = transfer});
    EXPECT_NEAR(pixels[1], 245, 5);
    EXPECT_EQ(pixels[5], 0);
  }
}

}  // namespace
}  // namespace huetrail::files
