#include <gtest/gtest.h>

#include "core/likeness/traits.hpp"
#include "core/rank/arrange.hpp"
#include "tests/core/pictures.hpp"
#include "tests/core/scenes.hpp"

namespace huetrail {
namespace {

constexpr Rgb kNavy{0x0b, 0x3d, 0x91};
constexpr Rgb kScarlet{0xfc, 0x3d, 0x21};
constexpr Rgb kGrey{128, 128, 128};

/// One colour over another, which starts so far down.
Picture bands(Rgb upper, int percent, Rgb lower) {
  return drawn([&](int, int y) { return 100 * y < percent * kThumbnail.height ? upper : lower; });
}

/// A grey street, with a coat on 1% of it.
Picture street(std::optional<Rgb> coat) {
  return drawn([&](int x, int y) {
    const auto level = static_cast<std::uint8_t>(60 + (x / 7 * 37 + y / 9 * 53) % 140);
    return coat && x >= 91 && x < 103 && y >= 61 && y < 84 ? *coat : Rgb{level, level, level};
  });
}

class Colours : public testing::TestWithParam<bool> {
 protected:
  /// The parameter says whether the photos have their traits yet.
  PhotoIndex add(const Picture& picture) {
    const PhotoIndex photo = file(catalogue, descriptionOf(picture));
    if (GetParam()) traits.push_back(recordOf(traitsOf(picture)));
    catalogue.digests().setQualities(0, qualitiesOf(blockOf(traits)));
    catalogue.digests().lendSwatches(0, blockOf(traits));
    return photo;
  }
  Photos ranked(const Trail& trail) {
    return likeliest(ranker, catalogue.visible(), ranker.belief(trail), catalogue.visible().size());
  }
  Photos close(const Trail& trail) { return ranker.closeMatches(trail, catalogue.visible()).toVector(); }
  static Trail with(Palette palette) {
    Trail trail;
    trail.palette = std::move(palette);
    return trail;
  }

  std::vector<std::string> traits;
  Catalogue catalogue;
  Ranker ranker{catalogue};
};

INSTANTIATE_TEST_SUITE_P(WithAndWithoutTraits, Colours, testing::Bool());

TEST_P(Colours, SharesDecideTheOrderAndOnlyPhotosWithEveryColourAreClose) {
  const PhotoIndex neither = add(bands(kGrass, 50, kGrey));
  const PhotoIndex onlySky = add(bands(kSky, 100, kGrey));
  const PhotoIndex mostlySky = add(bands(kSky, 75, kPoppy));
  const PhotoIndex mostlyPoppy = add(bands(kSky, 25, kPoppy));
  EXPECT_EQ(ranked(with({{kSky, 0.25F, {}}, {kPoppy, 0.75F, {}}})),
            (Photos{mostlyPoppy, mostlySky, onlySky, neither}));
  EXPECT_EQ(ranked(with({{kSky, 0.75F, {}}, {kPoppy, 0.25F, {}}}))[0], mostlySky);
  EXPECT_EQ(close(with({{kSky, 0.5F, {}}, {kPoppy, 0.5F, {}}})), (Photos{mostlySky, mostlyPoppy}));
  EXPECT_EQ(ranked(with({{kSky, 0.25F, {}}}))[0], mostlyPoppy);
  EXPECT_TRUE(close(with({{{255, 0, 255}, 1, {}}})).empty());
}

TEST_P(Colours, AZoneSaysWhereTheColourLies) {
  const PhotoIndex above = add(bands(kSky, 50, kGrey));
  const PhotoIndex below = add(bands(kGrey, 50, kSky));
  EXPECT_EQ(close(with({{kSky, 1, kTop}})), Photos{above});
  EXPECT_EQ(close(with({{kSky, 1, kBottom}})), Photos{below});
  EXPECT_EQ(close(with({{kSky, 1, {}}})), (Photos{above, below}));
}

TEST_P(Colours, ASmallVividAccentIsFoundByHexByNameAndByPaint) {
  add(street({}));
  add(street(kSky));
  add(bands(kGrass, 50, {150, 110, 80}));
  const PhotoIndex coat = add(street(Rgb{215, 35, 40}));
  Trail painted;
  painted.painting[kCentre] = paintNamed("any-red");
  for (const Trail& trail :
       {with({{kPoppy, 1, {}}}), with({{kPoppy, 0.01F, {}}}), with({{kPoppy, 0, {}}}), painted}) {
    EXPECT_EQ(close(trail), Photos{coat});
    EXPECT_EQ(ranked(trail)[0], coat);
  }
}

TEST(Palette, TellsOneBlueFromAnother) {
  const PaletteJudge judge({{kNavy, 0.5F, {}}, {kScarlet, 0.5F, {}}});
  EXPECT_GT(judge.fitOf(traitsOf(bands(kNavy, 50, kScarlet)).swatches).degree, 0.95);
  EXPECT_FALSE(judge.fitOf(traitsOf(bands({110, 180, 240}, 50, kScarlet)).swatches).isClose);
}

TEST(Palette, APixelCountsForOneColourOnly) {
  const PaletteJudge judge({{kNavy, 0.5F, {}}, {kNavy, 0.5F, {}}});
  EXPECT_NEAR(judge.fitOf(traitsOf(bands(kNavy, 50, kScarlet)).swatches).degree, 0.5, 0.03);
}

TEST(Palette, APhotosMainColoursAreItsOwnAndKeepItsAccent) {
  const auto colours = mainColours(traitsOf(bands(kScarlet, 25, kNavy)).swatches);
  ASSERT_EQ(colours.size(), 2U);
  EXPECT_NEAR(colours[0].share, 0.75, 0.01);
  EXPECT_NEAR(colours[0].colour.blue, kNavy.blue, 3);
  EXPECT_NEAR(colours[1].colour.red, kScarlet.red, 3);

  EXPECT_TRUE(std::ranges::any_of(
      mainColours(traitsOf(street(kScarlet)).swatches),
      [](const MainColour& each) { return each.colour.red > 200 && each.colour.green < 90; }));
}

TEST(Palette, TransparentPixelsHaveNoColour) {
  Picture picture = bands(kScarlet, 50, kNavy);
  picture.channels = Channels::kAlpha;
  for (std::size_t at = 3; at < picture.bytes().size() / 2; at += 4) picture.bytes()[at] = 0;
  EXPECT_EQ(mainColours(traitsOf(picture).swatches).size(), 1U);
  for (std::size_t at = 3; at < picture.bytes().size(); at += 4) picture.bytes()[at] = 0;
  EXPECT_TRUE(mainColours(traitsOf(picture).swatches).empty());
}

TEST(Painting, ExactMatchesComeFirstThenNearMissesThenTheRest) {
  const Rgb paleSky{150, 185, 230};
  const Catalogue catalogue =
      catalogueOf(std::array{scene(kPoppy, kPoppy, kSky), scene(paleSky, kGrass, kSky),
                             scene(kSky, kPoppy, kSky), scene(kSky, kGrass, kPoppy)});
  Ranker ranker(catalogue);
  Trail trail;
  trail.painting[kTop] = paintNamed("vivid-bright-blue");
  trail.painting[kBottom] = paintNamed("any-green");
  EXPECT_EQ(likeliest(ranker, catalogue.visible(), ranker.belief(trail), 4), (Photos{3, 1, 2, 0}));
  EXPECT_EQ(ranker.closeMatches(trail, catalogue.visible()).toVector(), Photos{3});
  trail.painting[kCentre] = paintNamed("black");
  EXPECT_TRUE(ranker.closeMatches(trail, catalogue.visible()).empty());
}

}  // namespace
}  // namespace huetrail
