#include <gtest/gtest.h>

#include <cmath>

#include "core/navigate/counts.hpp"
#include "core/navigate/look.hpp"
#include "core/navigate/navigator.hpp"
#include "tests/core/scenes.hpp"

namespace huetrail {
namespace {

constexpr std::size_t kShown = 30;

Photos firstScreen(const Page& page) {
  return {page.photos.begin(), page.photos.begin() + std::min(kShown, page.photos.size())};
}

/// Picks among the first screen of the place, or refuses it all.
Place after(Navigator& navigator, Place place, std::optional<PhotoIndex> picked) {
  place.trail.choices.push_back({picked, firstScreen(navigator.page(place))});
  place.labels.clear();
  place.labels = navigator.steer(place);
  return place;
}

Look lookAt(const Catalogue& catalogue, PhotoIndex photo) {
  return lookOf(catalogue.description(photo).signature);
}

/// The share of some targets that come on screen, for a seeker whose first `wrongPicks` are the worst tile.
double shareFound(const Catalogue& catalogue, int clicks, int wrongPicks) {
  Navigator navigator(catalogue);
  constexpr int kTargets = 20;
  int found = 0;
  for (PhotoIndex target = 7; target < 7 + kTargets; ++target) {
    Place place;
    for (int click = 0; click <= clicks; ++click) {
      Photos shown = firstScreen(navigator.page(place));
      std::ranges::sort(shown, {}, [&](PhotoIndex photo) {
        return squaredDistance(lookAt(catalogue, photo), lookAt(catalogue, target));
      });
      found += shown[0] == target ? 1 : 0;
      if (shown[0] == target) break;
      place = after(navigator, place, click < wrongPicks ? shown.back() : shown[0]);
    }
  }
  return static_cast<double>(found) / kTargets;
}

/// Files shots that differ only in a shade of their centre.
PhotoSet fileBurst(Catalogue& catalogue, int count) {
  PhotoSet burst;
  for (int shot = 0; shot < count; ++shot)
    burst.insert(file(catalogue, scene(kSky, kGrass, {224, static_cast<std::uint8_t>(48 + shot % 8), 48})));
  return burst;
}

TEST(Look, TheVectorisedPullAgreesWithThePlainSum) {
  std::vector<Look> tiles;
  const Look inMind = lookOf(scenes(30)[29].signature);
  for (const Description& each : scenes(20)) {
    tiles.push_back(lookOf(each.signature));
    double expected = 0;
    for (const Look& tile : tiles)
      expected += std::pow((500.0 + kMemoryBlur) / (squaredDistance(inMind, tile) + kMemoryBlur), 8);
    ASSERT_LT(expected, 1);
    EXPECT_NEAR(Screen(tiles).pull(inMind, 500), expected, expected * 1e-4);
  }
}

TEST(Steering, PicksLeadToThePhotoInMindAlsoAfterAWrongOne) {
  const Catalogue catalogue = catalogueOf(scenes(1500));
  EXPECT_LT(shareFound(catalogue, 0, 0), 0.2);
  EXPECT_GE(shareFound(catalogue, 3, 0), 0.9);
  EXPECT_GE(shareFound(catalogue, 5, 1), 0.8);
}

TEST(Steering, APickLeadsDownByItsOwnLabelsAndShowsLikelyPhotosJustOutside) {
  const Catalogue catalogue = catalogueOf(scenes(1500));
  Navigator navigator(catalogue);
  int movesDown = 0;
  for (const PhotoIndex pick : firstScreen(navigator.page({}))) {
    const Page page = navigator.page(after(navigator, {}, pick));
    EXPECT_EQ(page.photos[0], pick);
    EXPECT_GT(page.count, 60U);
    EXPECT_TRUE(std::ranges::includes(catalogue.key(pick), page.address));
    EXPECT_EQ(page.nearby.empty(), page.address.empty());
    movesDown += page.address.empty() ? 0 : 1;
  }
  EXPECT_GT(movesDown, 10);
}

TEST(Steering, APickAlsoFavoursItsColoursInAnotherLayout) {
  Catalogue catalogue = catalogueOf(scenes(1500));
  const Rgb black{10, 10, 10};
  const Rgb white{250, 250, 250};
  const PhotoIndex pick = file(catalogue, scene(white, black, kPoppy));
  const PhotoIndex upsideDown = file(catalogue, scene(black, white, kPoppy));
  Navigator navigator(catalogue);
  Place place = after(navigator, {}, pick);
  place.labels.clear();
  const Photos listing = navigator.listing(place);
  EXPECT_LT(std::ranges::find(listing, upsideDown) - listing.begin(), 100);
}

TEST(Steering, NoneOfTheseBringsOtherPhotos) {
  const Catalogue catalogue = catalogueOf(scenes(600));
  Navigator navigator(catalogue);
  for (Place place : {Place(), after(navigator, {}, 0)}) {
    PhotoSet refused;
    for (int refusal = 0; refusal < 15; ++refusal) {
      place = after(navigator, place, std::nullopt);
      refused |= PhotoSet(place.trail.choices.back().shown);
      EXPECT_EQ(PhotoSet(firstScreen(navigator.page(place))).countShared(refused), 0U);
    }
  }
}

TEST(Steering, APageDependsOnlyOnTheCatalogueAndThePlace) {
  Catalogue catalogue = catalogueOf(scenes(300));
  Navigator used(catalogue);
  Place place;
  for (PhotoIndex pick = 0; pick < 30; ++pick) place = after(used, place, pick);
  place.trail.choices.erase(place.trail.choices.end() - 3);
  const auto expectSameAsFresh = [&] {
    Navigator fresh(catalogue);
    EXPECT_EQ(used.steer(place), fresh.steer(place));
    EXPECT_EQ(used.listing(place), fresh.listing(place));
  };
  expectSameAsFresh();
  for (const Description& each : scenes(400).subspan(300)) file(catalogue, each);
  expectSameAsFresh();
  catalogue.clear();
  catalogue.addSource({});
  for (const Description& each : scenes(800).subspan(400)) file(catalogue, each);
  expectSameAsFresh();
}

TEST(Steering, ABurstFillsNeitherTheFirstPageNorThatOfOneOfItsShots) {
  Catalogue catalogue = catalogueOf({});
  const PhotoSet burst = fileBurst(catalogue, 300);
  for (const Description& each : scenes(600)) file(catalogue, each);
  Navigator navigator(catalogue);
  EXPECT_EQ(PhotoSet(firstScreen(navigator.page({}))).countShared(burst), 1U);
  const Page page = navigator.page(after(navigator, {}, burst.first()));
  EXPECT_GT(PhotoSet(firstScreen(page)).countShared(burst), 1U);
  EXPECT_LT(PhotoSet(firstScreen(page)).countShared(burst), kShown / 2);
}

TEST(Steering, AnExampleBringsItsLikenessFirst) {
  const Catalogue catalogue = catalogueOf(scenes(300));
  Place place;
  place.trail.example = catalogue.description(123).signature;
  EXPECT_EQ(Navigator(catalogue).page(place).photos[0], 123U);
}

TEST(Painting, ExactMatchesComeFirstThenNearMissesThenTheRest) {
  const Rgb paleSky{150, 185, 230};
  const Catalogue catalogue =
      catalogueOf(std::array{scene(kPoppy, kPoppy, kSky), scene(paleSky, kGrass, kSky),
                             scene(kSky, kPoppy, kSky), scene(kSky, kGrass, kPoppy)});
  Place place;
  place.trail.painting[kTop] = paintNamed("vivid-bright-blue");
  place.trail.painting[kBottom] = paintNamed("any-green");
  EXPECT_EQ(Navigator(catalogue).listing(place), (Photos{3, 1, 2, 0}));

  const PaintCounts counts = paintCounts(catalogue, place, kTop);
  EXPECT_EQ(counts.matching, 1U);
  EXPECT_EQ(counts.withPaint[paintNamed("any-blue").value_or(0)], 2U);

  place.trail.painting[kCentre] = paintNamed("black");
  EXPECT_EQ(paintCounts(catalogue, place, kTop).matching, 0U);
  EXPECT_EQ(Navigator(catalogue).page(place).count, 4U);
}

}  // namespace
}  // namespace huetrail
