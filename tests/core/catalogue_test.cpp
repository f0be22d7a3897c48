// Families of labels, dates, and the filters and orders that go by them.
#include <gtest/gtest.h>

#include "core/catalogue/finder.hpp"
#include "core/subjects/digest.hpp"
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
  for (const std::string& date : dates) file(catalogue, scenes(1)[0], factsOf(date));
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
  EXPECT_EQ(labelsOf("1960s"), Names{"year:1960s"});
  EXPECT_EQ(dateText(unpackDate(packDate(parseDate("1960s")))), "1960s");
  const auto holdsTheSixties = [decade = parseDate("1960s")](const char* label) {
    const auto range = parseDateRange(label);
    return range && decade ? std::optional(range->holds(*decade)) : std::nullopt;
  };
  EXPECT_EQ(holdsTheSixties("dates:1960..1969"), true);
  EXPECT_EQ(holdsTheSixties("dates:1960..1968"), false);
  for (const char* wrong : {"", "93", "1993s", "1993-13", "1993-02-30", "1993/08", "abcd"})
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
  file(catalogue, scenes(1)[0], factsOf("", {"camera:A/B", "folder:Trip/Day 1"}));
  EXPECT_EQ(labelsBesideKey(catalogue, 0),
            (Names{"camera:A/B", "folder:Trip", "folder:Trip/Day 1", "year:undated"}));
}

TEST(Labels, OfOneFamilyCanBeSetLaterAndTakenOff) {
  Catalogue catalogue = datedCatalogue({"2019", "2019"});
  const Family& subjects = familyNamed("subject");
  const auto setSubjects = [&](const std::string& edits) {
    const std::string found = "80 subject:animal/dog\n40 subject:animal/cat\nnonsense\n\n";
    catalogue.setSubjects(0, subjectDigestOf(blockOf({found}), blockOf({edits})));
  };
  setSubjects("");
  file(catalogue, scenes(1)[0]);
  const Label animal = labelNamed(catalogue, "subject:animal");
  EXPECT_EQ(labelsBesideKey(catalogue, 0),
            (Names{"subject:animal", "subject:animal/cat", "subject:animal/dog", "year:2019"}));
  EXPECT_EQ(catalogue.membership(0, animal), 204);
  EXPECT_EQ(catalogue.awaiting(subjects).toVector(), (Photos{1, 2}));

  setSubjects("-subject:animal/dog");
  EXPECT_EQ(catalogue.membership(0, animal), 102);
  setSubjects("-subject:animal\n+subject:food");
  EXPECT_EQ(labelsBesideKey(catalogue, 0), (Names{"subject:food", "year:2019"}));
  setSubjects("");
  EXPECT_TRUE(catalogue.context().column(labelNamed(catalogue, "subject:animal/dog")).contains(0));
}

TEST(Facts, CombineWithColoursAndStayOutOfKeys) {
  const Catalogue plain = catalogueOf(scenes(200));
  Catalogue dated;
  for (PhotoIndex photo = 0; photo < 200; ++photo) {
    const Names labels = photo % 2 == 0 ? Names{"camera:Pixel 7", "folder:Trip/Day 1"} : Names{};
    file(dated, scenes(200)[photo], factsOf("2024-07-01", labels));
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
  const Facts trip = factsOf("", {"folder:Trip"});
  for (const Description& each : scenes(3)) file(catalogue, each, trip);
  catalogue.setRemoved(Photos{0}, true);
  const Query query = queryOf({labelNamed(catalogue, "folder:Trip")});
  EXPECT_EQ(sorted(listingOf(catalogue, query)), (Photos{1, 2}));
  edit(catalogue, 0, [](SegmentPhotos& photos) { photos[1] = FiledPhoto{{.id = "moved"}, {}, {}}; });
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
    file(catalogue, scenes(1)[0], factsOf("", folders));
  EXPECT_EQ(sorted(listingOf(catalogue, {})), (Photos{2, 3, 4}));
  catalogue.leaveOut({});
  EXPECT_EQ(listingOf(catalogue, {}).size(), 5U);
}

TEST(Order, IsByTheInstantAndACameraTakesTheZoneOfThePhoneBesideIt) {
  std::vector<Facts> facts;
  for (const auto& [date, offset] : {std::pair("2019-07-01T22:00:00", 540.0),
                                     {"2019-07-01T21:30:00", NAN},
                                     {"2019-07-01T10:00:00", -600},
                                     {"2019-07-01T10:30:00", NAN}}) {
    facts.push_back(factsOf(date));
    facts.back().offset = offset;
  }
  EXPECT_EQ(listingOf(catalogueOf(scenes(4), facts), {.order = Order::kOldest}), (Photos{1, 0, 2, 3}));
}

TEST(Catalogue, AgreesWithAPlainModelAsPhotosComeChangeGoAndReturn) {
  struct Plain {
    std::string folder;
    bool isRemoved = false;
  };
  std::mt19937 random(1);
  std::map<PhotoIndex, Plain> model;
  Catalogue catalogue;
  Finder finder(catalogue);
  const Label album = catalogue.labelNamed("album:a");
  Photos listed;
  for (int move = 0; move < 400; ++move) {
    // Either side of the border between two segments.
    const PhotoIndex photo = kSegmentSize - 70 + random() % 140;
    const std::string folder = "Trip/" + std::to_string(random() % 4);
    const auto put = [&](const std::optional<FiledPhoto>& filed) {
      edit(catalogue, photo / kSegmentSize, [&](SegmentPhotos& photos) {
        photos.resize(std::max(photos.size(), photo % kSegmentSize + 1));
        photos[photo % kSegmentSize] = filed;
      });
    };
    if (const auto kind = random() % 8; kind < 4 || !model.contains(photo)) {
      Facts facts = factsOf("2019", {"folder:" + folder});
      facts.id = std::to_string(photo);
      put(FiledPhoto{facts, {}, {}});
      model[photo].folder = folder;
    } else if (kind < 6) {
      catalogue.setRemoved(Photos{photo}, model[photo].isRemoved = !model[photo].isRemoved);
    } else if (kind == 6) {
      put(std::nullopt);
      catalogue.setRemoved(Photos{photo}, false);
      model.erase(photo);
    } else {
      listed.push_back(photo);
      catalogue.setList(album, listed);
    }

    Photos inFolder;
    Photos inAlbum;
    for (const auto& [each, plain] : model) {
      if (!plain.isRemoved && plain.folder == folder) inFolder.push_back(each);
      if (!plain.isRemoved && std::ranges::count(listed, each) > 0) inAlbum.push_back(each);
    }
    const Context& context = catalogue.context();
    const Label label = catalogue.labelNamed("folder:" + folder);
    ASSERT_EQ((move % 50 == 49 ? context.column(label) : context.havingAny({label})).toVector(), inFolder)
        << move;
    ASSERT_EQ(context.counts(context.photos())[label], inFolder.size());
    ASSERT_EQ(context.column(album).toVector(), inAlbum);
    ASSERT_EQ(finder.withId(std::to_string(photo)),
              model.contains(photo) ? std::optional(photo) : std::nullopt);
  }
}

}  // namespace
}  // namespace huetrail
