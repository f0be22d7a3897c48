#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>

#include "core/describe/colour_terms.hpp"
#include "core/describe/signature.hpp"
#include "core/describe/zone_colours.hpp"

namespace huetrail {
namespace {

using Pixel = std::array<std::uint8_t, 4>;

Sample painted(const std::function<Pixel(int, int)>& pixelAt) {
  Sample sample{};
  for (int i = 0; i < kSampleSide * kSampleSide; ++i)
    std::ranges::copy(pixelAt(i % kSampleSide, i / kSampleSide), &sample[i * 4]);
  return sample;
}

Sample flat(Rgb colour) {
  return painted([&](int, int) { return Pixel{colour.red, colour.green, colour.blue, 255}; });
}

std::string fullLabels(const Description& description, Label from, Label to) {
  std::string names;
  for (Label label = from; label < to; ++label) {
    if (description.memberships[label] == kFullMembership) names += lookLabelName(label) + " ";
  }
  return names;
}

// Section 3.2, word for word, with no tables.
std::array<double, kTermCount> plainDegrees(const std::uint8_t* rgb) {
  const double red = rgb[0] / 255.0, green = rgb[1] / 255.0, blue = rgb[2] / 255.0;
  const double value = std::max({red, green, blue});
  const double chroma = value - std::min({red, green, blue});
  const double saturation = value > 0 ? chroma / value : 0;
  double hue = 0;
  if (chroma > 0)
    hue = value == red     ? (green - blue) / chroma
          : value == green ? 2 + (blue - red) / chroma
                           : 4 + (red - green) / chroma;
  const auto hues = partition(kHueRamps, std::fmod(hue * 60 + 360, 360));
  const double lit = kBlackToLit.at(value), coloured = kGreyToColoured.at(saturation);
  const double vivid = kDullToVivid.at(saturation), bright = kDarkToBright.at(value);
  std::array<double, kTermCount> degrees{};
  for (std::size_t term = 0; term < kBlack; ++term) {
    const double inHue = hues[term / kTermsPerHue] + (term < kTermsPerHue ? hues.back() : 0);
    degrees[term] =
        inHue * lit * coloured * (isVivid(term) ? vivid : 1 - vivid) * (isBright(term) ? bright : 1 - bright);
  }
  degrees[kBlack] = 1 - lit;
  for (int grey = 0; grey < 3; ++grey)
    degrees[kDarkGrey + grey] = lit * (1 - coloured) * partition(kGreyRamps, value)[grey];
  return degrees;
}

std::array<double, kColourLabelCount> plainZoneColours(const Sample& sample) {
  std::array<double, kColourLabelCount> shares{};
  std::array<double, kZoneCount> totals{};
  for (int i = 0; i < kSampleSide * kSampleSide; ++i) {
    const auto [row, column] = std::div(i, kSampleSide);
    const double x = (column + 0.5) / kSampleSide, y = (row + 0.5) / kSampleSide;
    const std::array<double, kZoneCount> depth{y, 1 - y, x, 1 - x, kBorderShare};
    const double least = *std::ranges::min_element(depth);
    const auto degrees = plainDegrees(&sample[i * 4]);
    for (std::size_t zone = 0; zone < kZoneCount; ++zone) {
      if (depth[zone] != least) continue;
      const double weight = sample[i * 4 + 3] / static_cast<double>(std::ranges::count(depth, least));
      totals[zone] += weight;
      for (std::size_t term = 0; term < kTermCount; ++term)
        shares[colourLabel(zone, term)] += weight * degrees[term];
    }
  }
  for (Label label = 0; label < kColourLabelCount; ++label) shares[label] /= totals[label / kTermCount];
  return shares;
}

TEST(ZoneColours, TablesAgreeWithThePlainFormulas) {
  std::mt19937 random(1);
  for (int round = 0; round < 60; ++round) {
    const unsigned spread = round % 3 == 0 ? 256 : 12;
    const std::array base{random(), random(), random()};
    const Sample sample = painted([&](int, int y) {
      const auto level = [&](int channel) {
        return static_cast<std::uint8_t>(base[channel] + y + random() % spread);
      };
      return Pixel{level(0), level(1), level(2), static_cast<std::uint8_t>(random())};
    });
    const auto fast = zoneColours(sample);
    const auto plain = plainZoneColours(sample);
    for (Label label = 0; label < kColourLabelCount; ++label)
      ASSERT_NEAR(fast[label], plain[label], 0.004) << lookLabelName(label);
  }
}

TEST(ZoneColours, EverySwatchBelongsWhollyToItsTerm) {
  for (std::size_t term = 0; term < kTermCount; ++term) {
    EXPECT_NEAR(zoneColours(flat(typicalColour(term)))[colourLabel(kCentre, term)], 1, 1e-3)
        << termName(term);
  }
}

TEST(ZoneColours, SkyOverGrassIsBlueOnTopAndGreenBelow) {
  const Sample sample = painted([](int, int y) {
    return y < 32 ? Pixel{58, 134, 224, 255} : Pixel{30, 100, 20, 255};
  });
  EXPECT_EQ(fullLabels(describe(sample, 4, 3), 0, kColourLabelCount),
            "top:vivid-bright-blue bottom:vivid-dark-green ");
}

TEST(ZoneColours, TransparentPixelsCountForNoColour) {
  const Sample sample = painted([](int x, int y) {
    return x == 30 && y == 30 ? Pixel{255, 0, 0, 255} : Pixel{0, 255, 0, 0};
  });
  const auto shares = zoneColours(sample);
  for (Label label = 0; label < kColourLabelCount; ++label) {
    EXPECT_EQ(shares[label], lookLabelName(label) == "centre:vivid-bright-red" ? 1 : 0)
        << lookLabelName(label);
  }
}

TEST(Shape, CommonPicturesGetTheExpectedLabels) {
  const auto shape = [](int width, int height) {
    return fullLabels(describe({}, width, height), kFirstAreaLabel, kLookLabelCount);
  };
  EXPECT_EQ(shape(4032, 3024), "area:large orientation:landscape elongation:standard ");
  EXPECT_EQ(shape(720, 1280), "area:medium orientation:portrait elongation:standard ");
  EXPECT_EQ(shape(1, 1), "area:tiny orientation:square elongation:none ");
  EXPECT_EQ(shape(600, 250), "area:small orientation:landscape elongation:panoramic ");
  EXPECT_EQ(shape(790, 36861), "area:huge orientation:portrait elongation:elongated ");
}

TEST(Signature, AFlatColourIsItsCielabValueAndNothingElse) {
  // sRGB red is L 53.2, a 80.1, b 67.2; a constant over 8x8 cells scales by 8.
  const Signature signature = signatureOf(flat({255, 0, 0}));
  EXPECT_NEAR(signature[0], 3.2 * 8 / kSignatureStep, 1.2);
  EXPECT_NEAR(signature[1], 80.1 * 8 / kSignatureStep, 1.2);
  EXPECT_NEAR(signature[2], 67.2 * 8 / kSignatureStep, 1.2);
  EXPECT_EQ(std::ranges::count(signature, 0), kSignatureLength - 3);
}

}  // namespace
}  // namespace huetrail
