#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "core/describe/description.hpp"
#include "core/image/decode.hpp"
#include "core/image/jpeg/decoder.hpp"
#include "core/image/jpeg/encoder.hpp"
#include "core/image/reduce.hpp"
#include "tests/core/image_files.hpp"
#include "tests/core/shared_data.hpp"

namespace huetrail::files {
namespace {

/// No multiple of any coding unit.
constexpr Size kSize{203, 117};

Picture scaled(const File& file, int eighths) {
  Picture picture = jpeg::decodeScaled(view(file), jpeg::readHeader(view(file)), eighths);
  if (picture.channels == Channels::kInks) convertInksToSrgb(picture.bytes());
  return picture;
}

Picture byStb(ByteView file) {
  if (auto picture = decodeWithStb(file, jpeg::readHeader(file).size)) return std::move(*picture);
  throwCutOff();
}

double meanDifference(const Picture& a, const Picture& b) {
  double sum = 0;
  for (std::size_t at = 0; at < a.bytes().size(); ++at) sum += std::abs(a.bytes()[at] - b.bytes()[at]);
  return sum / (3.0 * a.size.area());
}

std::string faultOf(const File& file) {
  try {
    decoded(file);
    return {};
  } catch (const ImageError& error) {
    return error.what();
  }
}

class EachKindOfJpeg : public testing::TestWithParam<JpegKind> {};

TEST_P(EachKindOfJpeg, AgreesWithStbImageAtEveryScale) {
  const File file = jpegFile({224, 112}, GetParam());
  const Picture reference = byStb(view(file));
  for (const int eighths : {1, 2, 4, 8}) {
    const Picture picture = scaled(file, eighths);
    ASSERT_EQ(picture.size, (Size{28 * eighths, 14 * eighths}));
    // The two differ in how they spread subsampled colour, so they are compared at its resolution.
    const auto [across, down] = GetParam().sampling;
    const Size common{picture.size.width / across, picture.size.height / down};
    EXPECT_LT(meanDifference(reduce(picture, 1, common), reduce(reference, 1, common)), 1.5)
        << eighths << " eighths";
  }
}

TEST_P(EachKindOfJpeg, KeepsItsEdgesWhenBlocksOverhang) {
  const File file = jpegFile(kSize, GetParam());
  const Picture reference = reduce(byStb(view(file)), 1, {6, 4});
  for (const int eighths : {1, 2, 4, 8})
    EXPECT_LT(meanDifference(reduce(scaled(file, eighths), 1, {6, 4}), reference), 1.5) << eighths;
}

TEST_P(EachKindOfJpeg, NeedsNoEndMarkerAndIgnoresWhatIsAppended) {
  const File file = jpegFile(kSize, GetParam());
  for (const File& changed :
       {file.substr(0, file.size() - 2), file + box("ftyp", "mp42") + jpegFile({8, 8})}) {
    EXPECT_EQ(meanDifference(scaled(changed, 2), scaled(file, 2)), 0);
    EXPECT_EQ(faultOf(changed), "");
  }
}

TEST_P(EachKindOfJpeg, IsRefusedWhenCutOff) {
  const File file = jpegFile(kSize, GetParam());
  // Later than this, a progressive file would lack only the last bit of its finest detail.
  const File part = file.substr(0, file.size() / 3);
  for (const File& cut : {part, part + File(2 * part.size(), 0), file.substr(0, 100)})
    EXPECT_EQ(faultOf(cut), "The picture is cut off or damaged.");
}

INSTANTIATE_TEST_SUITE_P(, EachKindOfJpeg, testing::ValuesIn(kJpegKinds),
                         [](const auto& kind) { return kind.param.name; });

TEST(Jpeg, AnEndMarkerDoesNotMakeHalfAPictureWhole) {
  const File file = jpegFile(kSize);
  EXPECT_EQ(faultOf(file.substr(0, file.size() / 2) + "\xFF\xD9"), "The picture is cut off or damaged.");
}

TEST(Jpeg, ProgressiveAndSequentialCodingGiveTheSamePixels) {
  for (const int eighths : {1, 2, 4, 8})
    EXPECT_EQ(meanDifference(scaled(jpegFile(kSize), eighths),
                             scaled(jpegFile(kSize, {.progressive = true}), eighths)),
              0);
}

TEST(Jpeg, SkimmingALongScanGivesTheMeansThatAProgressiveFileHas) {
  const Size size{1210, 700};
  for (JpegKind kind : kJpegKinds) {
    if (kind.progressive) continue;
    kind.restartInterval *= 50;
    kind.quality = 96;
    const Picture skimmed = scaled(jpegFile(size, kind), 1);
    kind.progressive = true;
    kind.scanEachComponent = false;
    EXPECT_EQ(meanDifference(skimmed, scaled(jpegFile(size, kind), 1)), 0) << kind.name;
  }
}

TEST(Jpeg, WhatIsEncodedIsReadByStbImageAsThePictureWas) {
  for (const Size size : {Size{1, 1}, Size{17, 9}, Size{300, 203}}) {
    for (const auto& [quality, difference] : {std::pair{100, 1.0}, {86, 5.0}, {20, 8.0}}) {
      const std::vector<std::uint8_t> file = jpeg::encode(waves(size), quality);
      const Picture read = byStb(file);
      ASSERT_EQ(read.size, size);
      EXPECT_LT(meanDifference(read, waves(size)), difference) << quality;
    }
  }
}

TEST(Jpeg, AWebcamFrameTakesTheStandardTables) {
  const File file = jpegFile(kSize);
  const File bare = file.substr(0, file.find("\xFF\xC4")) + file.substr(file.find("\xFF\xDA"));
  EXPECT_EQ(meanDifference(decoded(bare), byStb(view(file))), 0);
}

TEST(Jpeg, IsDecodedNoLargerThanNeeded) {
  const File file = jpegFile({1600, 1280}, {.space = JCS_GRAYSCALE, .quality = 10});
  for (const auto& [leastSide, width] : {std::pair{200, 200}, {320, 400}, {401, 800}})
    EXPECT_EQ(decode(view(file), readMetadata(view(file)), leastSide).picture.size.width, width);
}

TEST(Jpeg, ItsBareFileHasThePictureAndNothingElse) {
  const File plain = jpegFile(kSize);
  const File file = withSegment(withSegment(plain, '\xE1', "Exif\0\0secret"s), '\xFE', "secret") + "secret";
  const std::vector<std::uint8_t> bare = decode(view(file), readMetadata(view(file)), 320).bareJpeg;
  EXPECT_EQ(ByteView(bare).find("secret"), ByteView::kNowhere);
  EXPECT_EQ(meanDifference(byStb(bare), byStb(view(plain))), 0);
}

TEST(Jpeg, KindsThatAreNotReadAreNamed) {
  EXPECT_EQ(faultOf(jpegFile(kSize, {.arithmetic = true})),
            "It is an arithmetic-coded JPEG, which Huetrail does not read.");
  File deep = jpegFile(kSize);
  deep[deep.find("\xFF\xC0") + 4] = 12;
  EXPECT_EQ(faultOf(deep), "It is a 12-bit JPEG, which Huetrail does not read.");
}

Memberships membershipsOf(const Picture& picture) {
  Sample sample;
  std::ranges::copy(reduce(picture, 1, {kSampleSide, kSampleSide}).bytes(), sample.begin());
  return describe(sample, 4000, 3000).memberships;
}

TEST(Jpeg, CameraFilesHaveTheMembershipsThatStbImageGives) {
  if (!std::filesystem::exists(sharedPath("camera"))) GTEST_SKIP() << "needs ../shared/camera";
  // Every file is compared in WebAssembly; under the sanitizers, each takes seconds.
  const std::ifstream stream(sharedPath("camera") / "Motorola_XT1068_Moto_G.jpg", std::ios::binary);
  const File file = (std::ostringstream() << stream.rdbuf()).str();
  const Memberships reduced = membershipsOf(decoded(file));
  const Memberships full = membershipsOf(byStb(view(file)));
  for (Label label = 0; label < kLookLabelCount; ++label)
    EXPECT_NEAR(reduced[label], full[label], 0.03 * kFullMembership) << lookLabelName(label);
}

}  // namespace
}  // namespace huetrail::files
