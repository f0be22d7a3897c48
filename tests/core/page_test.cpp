// The page before any pick, the map, and the labels that come from facts.
#include <gtest/gtest.h>

#include <set>

#include "core/navigate/counts.hpp"
#include "core/navigate/map.hpp"
#include "core/navigate/navigator.hpp"
#include "tests/core/scenes.hpp"

namespace huetrail {
namespace {

using namespace std::chrono;
using Names = std::vector<std::string>;

Place at(Labels labels) {
  Place place;
  place.labels = united(std::move(labels), {});
  return place;
}

Photos sorted(Photos photos) {
  std::ranges::sort(photos);
  return photos;
}

Taken july(int day, int hour) { return local_days(2024y / July / day) + hours(hour); }

TEST(Page, EveryWalkListsItsWholeNodeAndOffersOnlyOccupiedNeighbours) {
  const Catalogue catalogue = catalogueOf(scenes(300));
  const LatticeView view(catalogue.context());
  Navigator navigator(catalogue);
  std::mt19937 random(1);
  Place place;
  for (int step = 0; step < 40; ++step) {
    const Page page = navigator.page(place);
    const Node node = view.node(page.address);
    const Photos listing = navigator.listing(place);
    ASSERT_EQ(sorted(listing), node.extent.toVector());
    ASSERT_EQ(page.count, listing.size());
    ASSERT_TRUE(std::equal(page.photos.begin(), page.photos.end(), listing.begin()));
    EXPECT_EQ(PhotoSet(page.nearby).countShared(node.extent), 0U);

    const PhotoSet own = Position(catalogue, place).view.reducedContent(node);
    EXPECT_EQ(PhotoSet(std::span(listing).first(own.size())), own);

    std::vector<Neighbour> neighbours = page.narrower;
    neighbours.insert(neighbours.end(), page.broader.begin(), page.broader.end());
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      const PhotoSet extent = view.node(neighbours[i].address).extent;
      EXPECT_EQ(extent.size(), neighbours[i].count);
      EXPECT_NE(extent, node.extent);
      EXPECT_TRUE(i < page.narrower.size() ? extent.isSubsetOf(node.extent) : node.extent.isSubsetOf(extent));
      ASSERT_FALSE(neighbours[i].samples.empty());
      EXPECT_TRUE(PhotoSet(neighbours[i].samples).isSubsetOf(extent));
    }
    place = at(neighbours[random() % neighbours.size()].address);
  }
}

TEST(Page, FirstChildrenAreADozenColoursWithSamplesOfTheirOwn) {
  const Catalogue catalogue = catalogueOf(scenes(600));
  const Page page = Navigator(catalogue).page({});
  ASSERT_EQ(page.narrower.size(), 12U);
  std::set<PhotoIndex> samples;
  for (const Neighbour& child : page.narrower) {
    EXPECT_LT(child.change.at(0), kColourLabelCount);
    samples.insert(child.samples.begin(), child.samples.end());
  }
  EXPECT_EQ(samples.size(), 24U);
}

TEST(Page, AChildThatHoldsNearlyEverythingIsNotOfferedFirst) {
  Catalogue catalogue = catalogueOf(scenes(20));
  for (std::size_t term = 0; term < kTermCount; ++term) {
    for (std::size_t other = 0; other < kTermCount; other += 4)
      file(catalogue, scene(kSky, typicalColour(term), typicalColour(other)));
  }
  Navigator navigator(catalogue);
  EXPECT_GE(navigator.allChildren({})[0].count, 256U);
  for (const Neighbour& child : navigator.page({}).narrower) EXPECT_LT(child.count, 256U);
}

TEST(Page, LabelsThatLeaveNoPhotoAreDropped) {
  const Catalogue catalogue = catalogueOf(std::array{scene(kSky, kGrass, kPoppy), scene(kPoppy, kSky, kSky)});
  const Page page = Navigator(catalogue).page(
      at({labelNamed(catalogue, "top:vivid-bright-red"), labelNamed(catalogue, "bottom:vivid-bright-green"),
          labelNamed(catalogue, "centre:black")}));
  EXPECT_EQ(page.photos, Photos{0});
}

TEST(Page, AnEmptyCatalogueHasAnEmptyPageAndMap) {
  const Catalogue catalogue;
  EXPECT_EQ(Navigator(catalogue).page({}).count, 0U);
  EXPECT_TRUE(mapAround(catalogue, {}).nodes.empty());
}

TEST(Map, HasExactlyTheCoverEdgesBetweenItsNodes) {
  for (const std::size_t size : {3, 300}) {
    const Catalogue catalogue = catalogueOf(scenes(size));
    const Place place = at({catalogue.key(0)[0]});
    const LatticeView view = Position(catalogue, place).view;
    const Map map = mapAround(catalogue, place);
    EXPECT_EQ(map.isWhole, size == 3);
    EXPECT_EQ(view.node(map.nodes.at(0).address).extent, view.node(place.labels).extent);

    std::set<std::pair<std::size_t, std::size_t>> covers;
    for (std::size_t parent = 0; parent < map.nodes.size(); ++parent) {
      for (const Node& below : view.children(view.node(map.nodes[parent].address))) {
        for (std::size_t child = 0; child < map.nodes.size(); ++child) {
          if (view.node(map.nodes[child].address).intent == below.intent) covers.emplace(parent, child);
        }
      }
    }
    EXPECT_GE(covers.size(), map.nodes.size() - 1);
    EXPECT_EQ(std::set(map.edges.begin(), map.edges.end()), covers);
  }
}

TEST(Facts, DatesAndFoldersBecomeLabels) {
  EXPECT_EQ(dateLabelNames(july(31, 23)), (Names{"year:2024", "month:07", "time:night"}));
  EXPECT_EQ(dateLabelNames(july(1, 12))[2], "time:afternoon");
  EXPECT_EQ(dateLabelNames(local_days(1965y / December / 31) + 6h),
            (Names{"year:1965", "month:12", "time:morning"}));
  EXPECT_EQ(dateLabelNames({}), Names{"year:undated"});
  EXPECT_EQ(sourceLabelNames({"Pixel 7", {"Trip/Day 1", ""}}),
            (Names{"camera:Pixel 7", "folder:Trip", "folder:Trip/Day 1"}));
}

TEST(Facts, CombineWithColoursAndStayOutOfKeys) {
  const Catalogue plain = catalogueOf(scenes(200));
  Catalogue dated = catalogueOf({});
  const SourceIndex trip = dated.addSource({"Pixel 7", {"Trip/Day 1"}});
  for (PhotoIndex photo = 0; photo < 200; ++photo) {
    file(dated, scenes(200)[photo], {july(1, photo % 24), photo % 2 == 0 ? trip : 0});
    ASSERT_TRUE(std::ranges::equal(dated.key(photo), plain.key(photo)));
  }
  const Label colour = dated.key(0)[0];
  Photos expected = dated.context().column(colour).toVector();
  std::erase_if(expected, [](PhotoIndex photo) { return photo % 2 != 0; });
  const Place place = at({colour, labelNamed(dated, "folder:Trip")});
  EXPECT_EQ(sorted(Navigator(dated).listing(place)), expected);

  const auto counts = factCounts(dated, place);
  const auto camera = std::ranges::find(counts, labelNamed(dated, "camera:Pixel 7"), &LabelCount::label);
  ASSERT_NE(camera, counts.end());
  EXPECT_EQ(camera->count, expected.size());
}

TEST(Facts, AFolderThatWasVisitedFollowsLaterChanges) {
  Catalogue catalogue = catalogueOf({});
  const SourceIndex trip = catalogue.addSource({"", {"Trip"}});
  for (const Description& each : scenes(3)) file(catalogue, each, {{}, trip});
  catalogue.remove(0);
  Navigator navigator(catalogue);
  const Place place = at({labelNamed(catalogue, "folder:Trip")});
  EXPECT_EQ(sorted(navigator.listing(place)), (Photos{1, 2}));
  catalogue.setFacts(1, {});
  file(catalogue, scenes(4)[3], {{}, trip});
  EXPECT_EQ(sorted(navigator.listing(place)), (Photos{2, 3}));
}

TEST(Facts, LeavingOutHidesOnlyPhotosWithNoCopyElsewhere) {
  Catalogue catalogue = catalogueOf({});
  catalogue.leaveOut({"Shots"});
  for (const Names& folders : {Names{"Shots"}, {"Shots/Old"}, {"Shots 2"}, {"Shots", "Kept"}, {""}})
    file(catalogue, scenes(1)[0], {{}, catalogue.addSource({"", folders})});
  EXPECT_EQ(sorted(Navigator(catalogue).listing({})), (Photos{2, 3, 4}));
  catalogue.leaveOut({});
  EXPECT_EQ(Navigator(catalogue).page({}).count, 5U);
}

TEST(Order, ByDatePutsUndatedPhotosLastEitherWay) {
  Catalogue catalogue = catalogueOf({});
  for (const Taken taken : {july(2, 0), Taken(), july(3, 0), july(1, 0)})
    file(catalogue, scenes(1)[0], {taken});
  Place place;
  place.order = Order::kNewest;
  EXPECT_EQ(Navigator(catalogue).listing(place), (Photos{2, 0, 3, 1}));
  place.order = Order::kOldest;
  EXPECT_EQ(Navigator(catalogue).listing(place), (Photos{3, 0, 2, 1}));
}

TEST(Order, TakenAroundStartsWithTheShotsBeforeAndAfterInTurn) {
  Catalogue catalogue = catalogueOf({});
  for (int hour = 0; hour < 200; ++hour) file(catalogue, scenes(200)[hour], {july(1, hour)});
  Place place;
  place.around = 100;
  const Photos photos = Navigator(catalogue).page(place).photos;
  for (PhotoIndex i = 0; i < 40; ++i) EXPECT_EQ(photos[i], 80 + i);
}

TEST(Catalogue, RekeyingGivesTheKeysOfAFreshImportAndRemovalKeepsTheOthers) {
  const Catalogue fresh = catalogueOf(scenes(200));
  Catalogue catalogue = catalogueOf(scenes(200));
  const auto differingKeys = [&] {
    int count = 0;
    for (PhotoIndex photo = 50; photo < 200; ++photo)
      count += std::ranges::equal(catalogue.key(photo), fresh.key(photo)) ? 0 : 1;
    return count;
  };
  catalogue.rekey({KeyRule::kConstant, 0.05, 0.05});
  EXPECT_GT(differingKeys(), 0);
  catalogue.rekey({});
  EXPECT_EQ(differingKeys(), 0);
  for (PhotoIndex photo = 0; photo < 50; ++photo) catalogue.remove(photo);
  EXPECT_EQ(differingKeys(), 0);
}

}  // namespace
}  // namespace huetrail
