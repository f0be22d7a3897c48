#include <gtest/gtest.h>

#include <cstring>

#include "core/image/decode.hpp"
#include "core/image/exif.hpp"
#include "core/image/reduce.hpp"
#include "tests/core/image_files.hpp"

namespace huetrail::files {
namespace {

using Levels = std::vector<std::uint8_t>;

Facts factsOf(const File& file) { return readFacts(view(file)); }
Exif exifOf(const std::vector<Tag>& tags) { return readExif(view(tiffFile(tags))); }
Levels levelsOf(const Picture& picture) { return {picture.bytes().begin(), picture.bytes().end()}; }

Picture pictureOf(Size size, const Levels& levels, Channels channels = Channels::kAlpha) {
  Picture picture(size, channels);
  std::memcpy(picture.row(0), levels.data(), levels.size());
  return picture;
}

TEST(Format, IsToldByContent) {
  const File packet = "G" + File(187, 0);
  const std::vector<std::pair<File, std::string_view>> cases{
      {jpegFile({8, 8}), "JPEG"},
      {pngFile({8, 8}), "PNG"},
      {kGif, "GIF"},
      {bmpFile({2, 2}), "BMP"},
      {webpFile({8, 8}, ""), "WebP"},
      {tiffFile({}), "TIFF"},
      {canonRawFile(), "RAW"},
      {kJpegXlCodestream, "JPEG XL"},
      {box("ftyp", "heic\0\0\0\0mif1"s), "HEIC"},
      {box("ftyp", "mif1\0\0\0\0avif"s), "AVIF"},
      {box("ftyp", "qt  \0\0\0\0qt  "s), "video"},
      {box("ftyp", "mp42\0\0\0\0isom"s), "video"},
      {packet + packet + packet, "video"},
      {"BMW service history", "other"},
      {"", "other"},
  };
  for (const auto& [file, name] : cases) EXPECT_EQ(nameOf(formatOf(view(file))), name);
}

TEST(Facts, ExifIsFoundInEveryContainerAndByteOrder) {
  for (const bool isBigEndian : {false, true}) {
    const File exif = tiffFile(kCameraTags, isBigEndian);
    for (const File& file : {withSegment(jpegFile({30, 20}), '\xE1', "Exif\0\0"s + exif),
                             pngFile({30, 20}, pngChunk("eXIf", exif)), webpFile({30, 20}, exif)}) {
      const Facts facts = factsOf(file);
      EXPECT_EQ(std::tuple(facts.size.width, facts.size.height, facts.orientation, facts.taken, facts.camera),
                std::tuple(30, 20, 6, "2024-07-31T18:05:09", "NIKON D90"));
    }
  }
}

TEST(Facts, JpegXlIsNotTurnedASecondTime) {
  const Facts facts = factsOf(jpegXlFile(tiffFile(kCameraTags)));
  EXPECT_EQ(std::tuple(facts.size.width, facts.size.height, facts.orientation, facts.camera),
            std::tuple(64, 64, 1, "NIKON D90"));
}

TEST(Facts, AProfileInSeveralSegmentsIsJoinedByTheirNumbers) {
  const File file = withSegment(withSegment(jpegFile({8, 8}), '\xE2', "ICC_PROFILE\0\x01\x02one "s), '\xE2',
                                "ICC_PROFILE\0\x02\x02two"s);
  EXPECT_EQ(ByteView(factsOf(file).profile).text(), "one two");
}

TEST(Facts, OverThreeHundredMegapixelsIsRefusedFromTheHeader) {
  File jpeg = jpegFile({8, 8});
  jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, bigEndian(15'001, 2) + bigEndian(20'000, 2));
  const File png = pngFile({8, 8}).replace(16, 8, File(8, '\xFF'));
  for (const File& file : {jpeg, png, File(kGif).replace(6, 4, File(4, '\xFF')),
                           webpFile({20'000, 20'000}, ""), tiffFile({{0x0100, 20'000}, {0x0101, 20'000}})})
    EXPECT_THROW(factsOf(file.substr(0, 200)), TooLarge);
  EXPECT_EQ(checkedSize(20'000, 15'000).area(), 300'000'000);
}

TEST(Facts, AFileThatIsCutOffIsRefused) {
  for (const File& file : {pngFile({9, 9}), kGif, bmpFile({9, 9}), webpFile({9, 9}, File(40, 0))}) {
    EXPECT_NO_THROW(factsOf(file));
    EXPECT_THROW(factsOf(file.substr(0, file.size() * 9 / 10)), ImageError);
  }
}

TEST(Exif, OnlyARealMomentIsADate) {
  const auto taken = [](const File& text) { return exifOf({{.id = 0x9003, .text = text}}).taken; };
  EXPECT_EQ(taken("2024-02-29T23:59:59"), "2024-02-29T23:59:59");
  for (const char* text : {"0000:00:00 00:00:00", "    :  :     :  :  ", "2023:02:29 10:00:00", "2024:07:31"})
    EXPECT_EQ(taken(text), "") << text;
  EXPECT_EQ(takenInXmp(view("<a exif:DateTimeOriginal=\"2020-01-02T03:04:05Z\"/>")), "2020-01-02T03:04:05");
  EXPECT_EQ(takenInXmp(view("<photoshop:DateCreated>2020-01-02T03:04:05<")), "2020-01-02T03:04:05");
}

TEST(Exif, ACameraIsNamedOnceWithItsMaker) {
  const auto camera = [](const File& make, const File& model) {
    return exifOf({{.id = 0x010F, .text = make}, {.id = 0x0110, .text = model}}).camera;
  };
  EXPECT_EQ(camera("Apple", "iPhone 6"), "Apple iPhone 6");
  EXPECT_EQ(camera("Canon", "Canon EOS 5D"), "Canon EOS 5D");
  EXPECT_EQ(camera("OLYMPUS IMAGING CORP.  ", "E-M5   "), "OLYMPUS E-M5");
}

TEST(Exif, TheAdobeRgbTagCountsUnlessAnEditorSaysSrgb) {
  const Tag interoperability{.id = 0xA005, .directory = {{.id = 1, .text = "R03"}}};
  EXPECT_TRUE(exifOf({{.id = 0x8769, .directory = {{0xA001, 0xFFFF}, interoperability}}}).adobeRgb);
  EXPECT_FALSE(exifOf({{.id = 0x8769, .directory = {{0xA001, 1}, interoperability}}}).adobeRgb);
}

TEST(Exif, ADirectoryThatPointsAtItselfEnds) { EXPECT_EQ(exifOf({{0x0112, 3}, {0x8769, 8}}).orientation, 3); }

TEST(Raw, TakesTheSmallestPreviewThatIsLargeEnoughAndNotLetterboxed) {
  const File file = rawFile({{160, 120}, {270, 180}, {336, 252}, {360, 240}, {450, 300}});
  const Facts facts = factsOf(file);
  EXPECT_EQ(std::tuple(facts.format, facts.size.width, facts.size.height, facts.orientation),
            std::tuple(Format::kRaw, 6000, 4000, 6));
  EXPECT_EQ(decode(view(file), facts.format, 320).picture.size, (Size{360, 240}));
}

TEST(Raw, IsKnownByEachMakersLayout) {
  EXPECT_EQ(factsOf(canonRawFile()).taken, "2021-02-03T04:05:06");
  EXPECT_EQ(factsOf(tiffFile(kCameraTags) + jpegFile({48, 32})).format, Format::kRaw);
  const File smallRaw = tiffFile({{0x00FE, 1}, {0x0100, 160}, {0x0101, 120}}) + jpegFile({48, 32});
  EXPECT_EQ(factsOf(smallRaw).format, Format::kRaw);
}

TEST(Raw, OnlyADngFallsBackOnItsFirstPage) {
  const Tag sensor{.id = 0x014A, .directory = {{0x0100, 4000}, {0x0101, 3000}}};
  const Facts facts = factsOf(tiffFile({{0x0100, 256}, {0x0101, 192}, {0x0106, 2}, sensor, {0xC612, 1}}));
  EXPECT_EQ(std::tuple(facts.format, facts.size.width), std::tuple(Format::kTiff, 4000));
  EXPECT_THROW(factsOf(rawFile({})), ImageError);
}

TEST(Decode, KeepsTransparency) {
  const Levels levels = levelsOf(decode(view(kGif), Format::kGif, 320).picture);
  EXPECT_EQ(Levels(levels.begin(), levels.begin() + 4), (Levels{255, 0, 0, 255}));
  EXPECT_EQ(levels.at(7), 0);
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
