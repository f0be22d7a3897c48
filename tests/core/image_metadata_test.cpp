#include <gtest/gtest.h>

#include "core/image/exif.hpp"
#include "core/image/picture_hash.hpp"
#include "tests/core/image_files.hpp"

namespace huetrail::files {
namespace {

Metadata metadataOf(const File& file) { return readMetadata(view(file)); }
std::string hashOf(const File& file) { return pictureHash(metadataOf(file)); }
Exif exifOf(const std::vector<Tag>& tags) { return readExif(view(tiffFile(tags))); }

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

TEST(Metadata, ExifIsFoundInEveryContainerAndByteOrder) {
  for (const bool isBigEndian : {false, true}) {
    const File exif = tiffFile(kCameraTags, isBigEndian);
    for (const File& file : {withSegment(jpegFile({30, 20}), '\xE1', "Exif\0\0"s + exif),
                             pngFile({30, 20}, pngChunk("eXIf", exif)), webpFile({30, 20}, exif)}) {
      const Metadata metadata = metadataOf(file);
      EXPECT_EQ(std::tuple(metadata.size.width, metadata.size.height, metadata.orientation),
                std::tuple(30, 20, 6));
      EXPECT_EQ(metadata.blocks.at(0).bytes.text(), exif);
    }
  }
}

TEST(Metadata, JpegXlIsNotTurnedASecondTime) {
  const File file = jpegXlFile(tiffFile(kCameraTags));
  const Metadata metadata = metadataOf(file);
  EXPECT_EQ(std::tuple(metadata.size.width, metadata.size.height, metadata.orientation),
            std::tuple(64, 64, 1));
  EXPECT_EQ(metadata.blocks.at(0).bytes.text(), tiffFile(kCameraTags));
}

TEST(Metadata, AProfileInSeveralSegmentsIsJoinedByTheirNumbers) {
  const File file = withSegment(withSegment(jpegFile({8, 8}), '\xE2', "ICC_PROFILE\0\x01\x02one "s), '\xE2',
                                "ICC_PROFILE\0\x02\x02two"s);
  EXPECT_EQ(ByteView(metadataOf(file).profile).text(), "one two");
}

TEST(Metadata, OverThreeHundredMegapixelsIsRefusedFromTheHeader) {
  File jpeg = jpegFile({8, 8});
  jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, bigEndian(15'001, 2) + bigEndian(20'000, 2));
  const File png = pngFile({8, 8}).replace(16, 8, File(8, '\xFF'));
  for (const File& file : {jpeg, png, File(kGif).replace(6, 4, File(4, '\xFF')),
                           webpFile({20'000, 20'000}, ""), tiffFile({{0x0100, 20'000}, {0x0101, 20'000}})})
    EXPECT_THROW(metadataOf(file.substr(0, 200)), TooLarge);
  EXPECT_EQ(checkedSize(20'000, 15'000).area(), 300'000'000);
}

TEST(Metadata, AFileThatIsCutOffIsRefused) {
  for (const File& file : {pngFile({9, 9}), kGif, bmpFile({9, 9}), webpFile({9, 9}, File(40, 0))}) {
    EXPECT_NO_THROW(metadataOf(file));
    EXPECT_THROW(metadataOf(file.substr(0, file.size() * 9 / 10)), ImageError);
  }
}

TEST(Heif, AnItemThatIsCutOffOrFilledWithZerosIsRefused) {
  const File file = heifFile({{"hvc1", File(40, 'a')}, {"hvc1", File(40, 'b')}});
  EXPECT_NO_THROW(metadataOf(file));
  for (const std::size_t lost : {1, 40, 60})
    EXPECT_THROW(metadataOf(file.substr(0, file.size() - lost)), ImageError);
  EXPECT_THROW(metadataOf(file.substr(0, file.size() - 20) + File(20, 0)), ImageError);
  const File exifLast = heifFile({{"hvc1", File(40, 'a')}, {"Exif", File(4, 0) + tiffFile(kCameraTags)}});
  EXPECT_NO_THROW(metadataOf(exifLast.substr(0, exifLast.size() - 20)));
}

TEST(Heif, ExifTurnsItOnlyIfNoBoxDoes) {
  const std::vector<std::pair<File, File>> items{{"hvc1", "picture"},
                                                 {"Exif", File(4, 0) + tiffFile(kCameraTags)}};
  EXPECT_EQ(metadataOf(heifFile(items)).orientation, 6);
  EXPECT_EQ(metadataOf(heifFile(items, box("irot", File(1, 0)))).orientation, 1);
}

TEST(PictureHash, IsMurmurHash3HoweverTheDataIsSplit) {
  const File text = "The quick brown fox jumps over the lazy dog";
  for (std::size_t split = 0; split <= text.size(); ++split) {
    Metadata metadata;
    metadata.pictureData = {view(text).from(0, split), view(text).from(split)};
    EXPECT_EQ(pictureHash(metadata), "e34bbc7bbc071b6c7a433ca9c49a9347") << split;
  }
}

TEST(PictureHash, OfARawFileTakesInItsSensorData) {
  const auto raw = [](const File& sensor, const std::vector<Tag>& tags) {
    return tiffPicture({4, 2}, tags, sensor) + jpegFile({48, 32});
  };
  EXPECT_EQ(hashOf(raw("12345678", {{262, 32803}})), hashOf(raw("12345678", {{262, 32803}, {274, 6}})));
  EXPECT_NE(hashOf(raw("12345678", {{262, 32803}})), hashOf(raw("12345679", {{262, 32803}})));
}

TEST(PictureHash, OfAJpegChangesWithAnyByteOfAnyScan) {
  for (const JpegKind& kind : kJpegKinds) {
    const File file = jpegFile({37, 21}, kind);
    EXPECT_EQ(hashOf(withSegment(file, '\xFE', "comment") + jpegFile({8, 8})), hashOf(file)) << kind.name;
    File changed = file;
    changed[file.size() - 3] ^= 1;
    EXPECT_NE(hashOf(changed), hashOf(file)) << kind.name;
  }
}

TEST(Exif, TheAdobeRgbTagCountsUnlessAnEditorSaysSrgb) {
  const Tag interoperability{.id = 0xA005, .directory = {{.id = 1, .text = "R03"}}};
  EXPECT_TRUE(exifOf({{.id = 0x8769, .directory = {{0xA001, 0xFFFF}, interoperability}}}).adobeRgb);
  EXPECT_FALSE(exifOf({{.id = 0x8769, .directory = {{0xA001, 1}, interoperability}}}).adobeRgb);
}

TEST(Exif, ADirectoryThatPointsAtItselfEnds) { EXPECT_EQ(exifOf({{0x0112, 3}, {0x8769, 8}}).orientation, 3); }

TEST(Raw, TakesTheSmallestPreviewThatIsLargeEnoughAndNotLetterboxed) {
  const File file = rawFile({{160, 120}, {270, 180}, {336, 252}, {360, 240}, {450, 300}});
  const Metadata metadata = metadataOf(file);
  EXPECT_EQ(std::tuple(metadata.format, metadata.size.width, metadata.size.height, metadata.orientation),
            std::tuple(Format::kRaw, 6000, 4000, 6));
  EXPECT_EQ(decoded(file).size, (Size{360, 240}));
}

TEST(Raw, IsKnownByEachMakersLayout) {
  const File canon = canonRawFile();
  EXPECT_NE(metadataOf(canon).blocks.at(1).bytes.find("2021:02:03 04:05:06"), ByteView::kNowhere);
  EXPECT_EQ(metadataOf(tiffFile(kCameraTags) + jpegFile({48, 32})).format, Format::kRaw);
  const File smallRaw = tiffFile({{0x00FE, 1}, {0x0100, 160}, {0x0101, 120}}) + jpegFile({48, 32});
  EXPECT_EQ(metadataOf(smallRaw).format, Format::kRaw);
}

TEST(Raw, HasTheSizeThatItsMakerStatesWithoutTheSensorsMargins) {
  const File preview = jpegFile({48, 32});
  const Tag sensor{.id = 330, .directory = {{256, 6048}, {257, 4024}, {262, 32803}}};
  const Tag photo{.id = 34665, .directory = {{40962, 6000}, {40963, 4000}}};
  EXPECT_EQ(metadataOf(tiffFile({sensor, photo}) + preview).size, (Size{6000, 4000}));
  const File panasonic = tiffFile({{4, 6}, {5, 8}, {6, 3006}, {7, 4508}}).replace(2, 1, "U");
  EXPECT_EQ(metadataOf(panasonic + preview).size, (Size{4500, 3000}));
  EXPECT_EQ(metadataOf(panasonic + jpegFile({32, 32})).size.width,
            metadataOf(panasonic + jpegFile({32, 32})).size.height);
}

TEST(Raw, MinoltasPreviewIsFoundWithoutItsFirstByte) {
  const File file = "\0MRM\0\0\0\0"s + jpegFile({48, 32}).replace(0, 1, "\x02");
  EXPECT_EQ(decoded(file).size, (Size{48, 32}));
}

TEST(Raw, OnlyADngFallsBackOnItsFirstPage) {
  const Tag sensor{.id = 0x014A, .directory = {{0x0100, 4000}, {0x0101, 3000}}};
  const Metadata metadata =
      metadataOf(tiffFile({{0x0100, 256}, {0x0101, 192}, {0x0106, 2}, sensor, {0xC612, 1}}));
  EXPECT_EQ(std::tuple(metadata.format, metadata.size.width), std::tuple(Format::kTiff, 4000));
  EXPECT_THROW(metadataOf(rawFile({})), ImageError);
}

}  // namespace
}  // namespace huetrail::files
