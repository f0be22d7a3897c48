#include <gtest/gtest.h>

#include "core/video/choice.hpp"
#include "core/video/moment.hpp"
#include "core/video/planes.hpp"
#include "tests/core/pictures.hpp"

namespace huetrail {
namespace {

/// Planes of 4x4 luma and 2x2 chroma samples.
FrameLayout layoutOf(int matrix) {
  return {.planes = {Plane{{4, 4}, 0, 4, 1}, Plane{{2, 2}, 16, 2, 1}, Plane{{2, 2}, 20, 2, 1}},
          .matrix = matrix,
          .space = {}};
}

std::vector<std::uint8_t> filled(std::uint8_t luma, std::uint8_t blue, std::uint8_t red) {
  std::vector<std::uint8_t> bytes(24, luma);
  std::fill_n(&bytes[16], 4, blue);
  std::fill_n(&bytes[20], 4, red);
  return bytes;
}

void expectColour(const std::uint8_t* pixel, std::array<int, 3> colour) {
  for (int channel = 0; channel < 3; ++channel) EXPECT_NEAR(pixel[channel], colour[channel], 2) << channel;
}

/// Towards black by `share`.
Picture faded(Picture picture, float share) {
  for (std::size_t at = 0; at < picture.bytes().size(); ++at)
    picture.bytes()[at] = at % 4 == 3 ? 255 : static_cast<std::uint8_t>(picture.bytes()[at] * (1 - share));
  return picture;
}

Picture smeared(const Picture& picture) { return reduce(reduce(picture, 1, {96, 6}), 1, picture.size); }

TEST(Planes, GiveTheColourBarsOfEachStandard) {
  expectColour(pictureOfFrame(filled(63, 102, 240), layoutOf(1), 1, {2, 2}).row(0), {255, 0, 0});
  expectColour(pictureOfFrame(filled(81, 90, 240), layoutOf(6), 1, {2, 2}).row(0), {255, 0, 0});
  FrameLayout full = layoutOf(6);
  full.isFullRange = true;
  expectColour(pictureOfFrame(filled(16, 128, 128), full, 1, {4, 4}).row(3), {16, 16, 16});
}

TEST(Planes, AreTurned) {
  auto bytes = filled(16, 128, 128);
  bytes[0] = 235;
  expectColour(pictureOfFrame(bytes, layoutOf(1), 6, {4, 4}).row(0) + 12, {255, 255, 255});
}

TEST(Planes, AreNeverReadOutsideTheirBytes) {
  std::mt19937 random(1);
  const auto upTo = [&](int most) { return static_cast<int>(random() % (most + 2)) - 1; };
  int made = 0;
  for (int round = 0; round < 20'000; ++round) {
    const std::vector<std::uint8_t> bytes(random() % 200, 200);
    FrameLayout layout{.planes = {}, .bits = 8 + upTo(9), .matrix = upTo(9), .space = {}};
    for (Plane& plane : layout.planes) plane = {{upTo(6), upTo(6)}, upTo(40), upTo(20), upTo(3)};
    const Size size{upTo(8), upTo(8)};
    try {
      EXPECT_EQ(pictureOfFrame(bytes, layout, 1 + random() % 8, size).size, size);
      ++made;
    } catch (const ImageError&) {
      continue;
    }
  }
  EXPECT_GT(made, 1000);
}

TEST(Choice, MeritFallsWithFadeAndBlur) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    const float whole = glimpseOf(discs(seed)).merit;
    const float half = glimpseOf(faded(discs(seed), 0.5F)).merit;
    EXPECT_FALSE(hasSeenEnough({half}));
    EXPECT_FALSE(hasSeenEnough({0, half, 0}));
    EXPECT_LT(half, whole);
    EXPECT_LT(glimpseOf(faded(discs(seed), 1)).merit, half);
    EXPECT_LT(glimpseOf(smeared(discs(seed))).merit, whole);
  }
}

TEST(Choice, TheSearchEndsAtAGoodFrameOrTwoLikeOnes) {
  EXPECT_TRUE(hasSeenEnough({0.9F}));
  EXPECT_TRUE(hasSeenEnough({0.3F, 0, 0.31F}));
  EXPECT_FALSE(hasSeenEnough({0.2F, 0.4F}));
  EXPECT_FALSE(hasSeenEnough({0.01F, 0.01F}));
  EXPECT_FALSE(hasSeenEnough({}));
}

TEST(Choice, KeepsTheBestFrameOfEachOtherScene) {
  const std::array glimpses{
      glimpseOf(discs(1)), glimpseOf(faded(discs(1), 0.4F)), glimpseOf(faded(discs(2), 0.5F)),
      glimpseOf(discs(2)), glimpseOf(faded(discs(3), 1)),    glimpseOf(discs(1, 2)),
      glimpseOf(discs(4))};
  EXPECT_EQ(scenesAmong(glimpses), (std::vector{3, 6}));
  std::vector<Glimpse> many;
  many.reserve(25);
  for (unsigned seed = 0; seed < 25; ++seed) many.push_back(glimpseOf(discs(seed)));
  EXPECT_EQ(scenesAmong(many).size(), kMostScenes);
}

TEST(Choice, LooksOnlyWithinTheClip) {
  for (const double seconds : {0.0, 0.2, 3.0, 4.0, 100.0, 1e9}) {
    for (const Looks& looks : {posterLooks(seconds), sceneLooks(seconds)}) {
      EXPECT_LE(looks.times.size(), 24U);
      for (const double time : looks.times) EXPECT_TRUE(time >= 0 && time <= seconds);
    }
  }
}

TEST(Moment, GoesByLabelsAndThenByMeaning) {
  const auto along = [](int axis) {
    std::array<float, kVectorLength> direction{};
    direction[axis] = 1;
    return SubjectVector::of(direction);
  };
  const std::array frames{FrameTraits{along(0), {}}, FrameTraits{along(1), {"subject:animal/dog"}},
                          FrameTraits{along(2), {"subject:animal/cat", "person:Ada"}}};
  EXPECT_EQ(frameFor({.meanings = {along(1)}}, frames), 1U);
  EXPECT_EQ(frameFor({.groups = {{"subject:animal"}}, .meanings = {along(2)}}, frames), 2U);
  EXPECT_EQ(frameFor({.groups = {{"person:Ada"}}, .meanings = {along(0)}}, frames), 2U);
  EXPECT_EQ(frameFor({.groups = {{"year:2019"}}}, frames), std::nullopt);
}

}  // namespace
}  // namespace huetrail
