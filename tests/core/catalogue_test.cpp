// Families of labels, dates, and the filters and orders that go by them.
#include <gtest/gtest.h>

#include "tests/core/queries.hpp"

namespace huetrail {
namespace {

using Names = std::vector<std::string>;

Names labelsBesideKey(const Catalogue& catalogue, PhotoIndex photo) {
  Names names;
  for (const Label label : catalogue.context().row(photo)) {
    if (!catalogue.context().familyOf(label).isInKey) names.push_back(catalogue.context().nameOf(label));
  }
  std::ranges::sort(names);
  return names;
}

Catalogue datedCatalogue(const Names& dates) {
  Catalogue catalogue;
  for (const std::string& date : dates) file(catalogue, scenes(1)[0], factsOf(catalogue, date));
  return catalogue;
}

TEST(Families, TheVocabularyAloneIsInKeysAndOnlyItsColoursSteer) {
  const Context context = Context::withLookLabels();
  for (Label label = 0; label < context.labelCount(); ++label) {
    EXPECT_TRUE(context.familyOf(label).isInKey);
    EXPECT_EQ(context.familyOf(label).steers, label < kColourLabelCount);
  }
  for (const char* name : {"subject:dog", "folder:top:black", "can fly", "folder", ""})
    EXPECT_FALSE(familyOfName(name).isInKey) << name;
}

TEST(Dates, GiveOnlyTheLabelsThatTheyAreExactEnoughFor) {
  const auto labelsOf = [](const char* date) { return dateLabelNames(parseDate(date)); };
  EXPECT_EQ(labelsOf("2024-07-31T23:00:00"), (Names{"year:2024", "month:07", "time:night"}));
  EXPECT_EQ(labelsOf("2024-07-01T12:00:00")[2], "time:afternoon");
  EXPECT_EQ(labelsOf("1965-12-31T06:00:00"), (Names{"year:1965", "month:12", "time:morning"}));
  EXPECT_EQ(labelsOf("1993-08-14"), (Names{"year:1993", "month:08"}));
  EXPECT_EQ(labelsOf("1993-08"), (Names{"year:1993", "month:08"}));
  EXPECT_EQ(labelsOf("1993"), Names{"year:1993"});
  for (const char* wrong : {"", "93", "1993-13", "1993-02-30", "1993/08", "abcd"})
    EXPECT_EQ(labelsOf(wrong), Names{"year:undated"}) << wrong;
}

TEST(Dates, ARangeHoldsOnlyThoseThatLieWhollyInIt) {
  const Catalogue catalogue =
      datedCatalogue({"1993", "1993-06", "1993-08-31T23:59:59", "1993-09-01", "1993-05-31T23:59:59", ""});
  const auto within = [&](const char* range) {
    Query query;
    if (const auto parsed = parseDateRange(range)) query.filters = {{{}, {*parsed}}};
    return sorted(listingOf(catalogue, query));
  };
  EXPECT_EQ(within("dates:1993-06..1993-08"), (Photos{1, 2}));
  EXPECT_EQ(within("dates:1993..1993"), (Photos{0, 1, 2, 3, 4}));
  EXPECT_EQ(within("dates:..1993-06-15"), Photos{4});
  EXPECT_EQ(within("dates:1993-09.."), Photos{3});
  EXPECT_FALSE(parseDateRange("dates:soon..later"));
}

TEST(Order, ByDatePutsAVagueDateAtTheStartOfItsSpanAndUndatedPhotosLast) {
  const Catalogue catalogue =
      datedCatalogue({"1993-01-01T00:00:00", "", "1993-08", "1993", "1993-07-31T10:00:00", "1993-01"});
  EXPECT_EQ(listingOf(catalogue, {.order = Order::kOldest}), (Photos{3, 5, 0, 4, 2, 1}));
  EXPECT_EQ(listingOf(catalogue, {.order = Order::kNewest}), (Photos{2, 4, 0, 5, 3, 1}));
}

TEST(Labels, OfANestedFamilyBringThoseAboveThem) {
  Catalogue catalogue;
  file(catalogue, scenes(1)[0], factsOf(catalogue, "", {"camera:A/B", "folder:Trip/Day 1"}));
  EXPECT_EQ(labelsBesideKey(catalogue, 0),
            (Names{"camera:A/B", "folder:Trip", "folder:Trip/Day 1", "year:undated"}));
}

TEST(Labels, OfOneFamilyCanBeSetLaterAndTakenOff) {
  Catalogue catalogue = datedCatalogue({"2019", "2019"});
  const Family& subjects = familyNamed("subject");
  const Label dog = catalogue.labelNamed("subject:animal/dog");
  const Label cat = catalogue.labelNamed("subject:animal/cat");
  const Label animal = catalogue.labelNamed("subject:animal");
  catalogue.setLabels(0, subjects, {{dog, 200}, {cat, 100}});
  catalogue.setFacts(0, factsOf(catalogue, "2020"));
  EXPECT_EQ(labelsBesideKey(catalogue, 0),
            (Names{"subject:animal", "subject:animal/cat", "subject:animal/dog", "year:2020"}));
  EXPECT_EQ(catalogue.membership(0, animal), 200);
  EXPECT_EQ(catalogue.awaiting(subjects).toVector(), Photos{1});

  catalogue.setTakenOff(0, {dog});
  EXPECT_EQ(catalogue.membership(0, animal), 100);
  catalogue.setTakenOff(0, {animal});
  catalogue.setLabels(0, subjects, {{dog}});
  EXPECT_EQ(labelsBesideKey(catalogue, 0), Names{"year:2020"});
  catalogue.setTakenOff(0, {});
  EXPECT_TRUE(catalogue.context().column(dog).contains(0));
}

TEST(Facts, CombineWithColoursAndStayOutOfKeys) {
  const Catalogue plain = catalogueOf(scenes(200));
  Catalogue dated;
  for (PhotoIndex photo = 0; photo < 200; ++photo) {
    const Names labels = photo % 2 == 0 ? Names{"camera:Pixel 7", "folder:Trip/Day 1"} : Names{};
    file(dated, scenes(200)[photo], factsOf(dated, "2024-07-01", labels));
    ASSERT_TRUE(std::ranges::equal(dated.key(photo), plain.key(photo)));
  }
  const Label colour = dated.key(0)[0];
  Photos expected = dated.context().column(colour).toVector();
  std::erase_if(expected, [](PhotoIndex photo) { return photo % 2 != 0; });
  const Query query = queryOf({colour, labelNamed(dated, "folder:Trip")});
  EXPECT_EQ(sorted(listingOf(dated, query)), expected);
  EXPECT_EQ(facetCounts(Filtering(dated, query), {}).own[labelNamed(dated, "camera:Pixel 7")],
            expected.size());
}

TEST(Facts, AFolderThatWasVisitedFollowsLaterChanges) {
  Catalogue catalogue;
  const Facts trip = factsOf(catalogue, "", {"folder:Trip"});
  for (const Description& each : scenes(3)) file(catalogue, each, trip);
  catalogue.remove(0);
  const Query query = queryOf({labelNamed(catalogue, "folder:Trip")});
  EXPECT_EQ(sorted(listingOf(catalogue, query)), (Photos{1, 2}));
  catalogue.setFacts(1, {});
  file(catalogue, scenes(4)[3], trip);
  EXPECT_EQ(sorted(listingOf(catalogue, query)), (Photos{2, 3}));
}

TEST(Facts, LeavingOutHidesOnlyPhotosWithNoCopyElsewhere) {
  Catalogue catalogue;
  catalogue.leaveOut({"Shots"});
  for (const Names& folders : {Names{"folder:Shots"},
                               {"folder:Shots/Old"},
                               {"folder:Shots 2"},
                               {"folder:Shots", "folder:Kept"},
                               {"folder:"}})
    file(catalogue, scenes(1)[0], factsOf(catalogue, "", folders));
  EXPECT_EQ(sorted(listingOf(catalogue, {})), (Photos{2, 3, 4}));
  catalogue.leaveOut({});
  EXPECT_EQ(listingOf(catalogue, {}).size(), 5U);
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
