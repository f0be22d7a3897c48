#include <gtest/gtest.h>

#include "core/likeness/restacking.hpp"
#include "core/likeness/traits.hpp"
#include "tests/core/pictures.hpp"
#include "tests/core/queries.hpp"

namespace huetrail {
namespace {

using Members = std::vector<PhotoIndex>;

PhotoSet firstPhotos(std::size_t count) {
  PhotoSet photos;
  for (PhotoIndex photo = 0; photo < count; ++photo) photos.insert(photo);
  return photos;
}

Stacks stacksOf(const std::vector<Likeness>& photos) {
  Linker linker;
  for (PhotoIndex photo = 0; photo < photos.size(); ++photo) linker.add(photo, photos[photo]);
  return {linker.linked(), firstPhotos(photos.size())};
}

Members membersOf(const Stacks& stacks, PhotoIndex photo) {
  return {stacks.members(photo).begin(), stacks.members(photo).end()};
}

/// The same margins and lines on every page, with words of other lengths.
Picture pageOfText(unsigned seed) {
  std::mt19937 random(seed);
  std::vector<bool> isInk(64 * 48);
  for (auto&& letter : isInk) letter = random() % 6 != 0;
  return drawn([&](int x, int y) {
    const bool isText = x >= 20 && x < 172 && y >= 12 && y < 132 && y % 4 < 2 && isInk[y / 4 * 64 + x / 3];
    return isText ? Rgb{90, 90, 90} : Rgb{250, 250, 245};
  });
}

/// The sensor's glow is the same in every frame, and its noise is not.
Picture darkFrame(unsigned seed) {
  std::mt19937 random(seed);
  return drawn([&](int x, int) {
    const auto level = static_cast<std::uint8_t>(x / 24 + random() % 6);
    return Rgb{level, level, level};
  });
}

TEST(Likeness, ResizedAndRecompressedCopiesStackUnderTheLargest) {
  std::vector<Likeness> photos;
  for (unsigned seed = 0; seed < 12; ++seed) {
    const Picture original = discs(seed);
    photos.push_back(likenessOf(resaved(original, 25, 40)));
    photos.push_back(likenessOf(original));
    photos.push_back(likenessOf(resaved(original, 60, 90)));
  }
  const Stacks stacks = stacksOf(photos);
  ASSERT_EQ(stacks.all().size(), 12U);
  for (PhotoIndex first = 0; first < photos.size(); first += 3)
    EXPECT_EQ(membersOf(stacks, first), (Members{first + 1, first + 2, first}));
  EXPECT_TRUE(std::ranges::none_of(stacks.all(), &Stack::isBurst));
}

TEST(Likeness, PagesAndDarkFramesStayApartEvenASecondApart) {
  std::vector<Likeness> photos;
  photos.reserve(45);
  for (unsigned seed = 0; seed < 15; ++seed) photos.push_back(likenessOf(pageOfText(seed), seed));
  for (unsigned seed = 0; seed < 15; ++seed) photos.push_back(likenessOf(darkFrame(seed), 100 + seed));
  for (unsigned seed = 0; seed < 15; ++seed) photos.push_back(likenessOf(discs(seed), 200 + seed));
  for (int frame = 0; frame < 2; ++frame)
    photos.push_back(likenessOf(drawn([](int, int) { return Rgb{}; }), 300));
  EXPECT_TRUE(stacksOf(photos).all().empty());

  photos.push_back(likenessOf(resaved(pageOfText(3), 75, 60)));
  EXPECT_EQ(membersOf(stacksOf(photos), 3), (Members{3, 47}));
}

TEST(Likeness, AnEditedVersionIsNoCopy) {
  const Picture original = discs(1);
  const auto at = [&](int x, int y) { return original.row(y) + 4 * x; };
  const Picture grey = drawn([&](int x, int y) {
    const auto level =
        static_cast<std::uint8_t>(0.299 * at(x, y)[0] + 0.587 * at(x, y)[1] + 0.114 * at(x, y)[2]);
    return Rgb{level, level, level};
  });
  EXPECT_FALSE(areCopies(likenessOf(original), likenessOf(grey)));
  EXPECT_FALSE(areCopies(likenessOf(original), likenessOf(reduce(original, 1, {144, 144}))));
  EXPECT_FALSE(areCopies(likenessOf(original), likenessOf(reduce(original, 2, kThumbnail))));
}

TEST(Likeness, ABurstNeedsOneCameraAndCloseMomentsAndKeepsItsSharpestFrame) {
  std::vector<Likeness> photos;
  for (int frame = 0; frame < 5; ++frame) {
    photos.push_back(likenessOf(discs(7, 4 * frame), frame));
    photos.back().fingerprint.sharpness *= frame == 3 ? 2 : 1;
  }
  photos.push_back(likenessOf(discs(7, 20), 600));
  photos.push_back(likenessOf(discs(7, 24), 5));
  photos.back().shot.camera = 1;
  const Stacks stacks = stacksOf(photos);
  ASSERT_EQ(stacks.all().size(), 1U);
  EXPECT_TRUE(stacks.all()[0].isBurst);
  EXPECT_EQ(PhotoSet(stacks.all()[0].members), firstPhotos(5));
  EXPECT_EQ(stacks.all()[0].members[0], 3U);
}

/// The same scene, in which something small has come into view.
Picture retaken(const Picture& picture) {
  return drawn([&](int x, int y) {
    const std::uint8_t* rgb = picture.row(y) + 4 * x;
    const int change = x >= 90 && x < 98 && y >= 60 && y < 68 ? (rgb[1] > 128 ? -70 : 70) : 0;
    return Rgb{rgb[0], static_cast<std::uint8_t>(rgb[1] + change), rgb[2]};
  });
}

Picture exposed(const Picture& picture, double stops) {
  return drawn([&](int x, int y) {
    const auto level = [&](int channel) {
      return static_cast<std::uint8_t>(
          std::min(255.0, picture.row(y)[4 * x + channel] * std::exp2(stops / 2.2)));
    };
    return Rgb{level(0), level(1), level(2)};
  });
}

TEST(Likeness, AChangeInOneSpotMakesAnotherPicture) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    const Likeness first = likenessOf(discs(seed));
    const Likeness second = likenessOf(retaken(discs(seed)));
    EXPECT_GT(correlation(first.fingerprint, second.fingerprint), 0.985);
    EXPECT_FALSE(areCopies(first, second)) << seed;
  }
}

TEST(Likeness, ShotsAtTwoTimesAreNotJoinedThroughACopyThatIsLikeBoth) {
  const Picture picture = discs(1);
  const std::vector photos{likenessOf(picture, 0), likenessOf(resaved(picture, 100, 90), 40),
                           likenessOf(resaved(picture, 50, 70))};
  for (const Members& order : {Members{0, 1, 2}, Members{2, 1, 0}, Members{1, 2, 0}}) {
    Linker linker;
    for (const PhotoIndex photo : order) linker.add(photo, photos[photo]);
    const Stacks stacks(linker.linked(), firstPhotos(3));
    ASSERT_EQ(stacks.all().size(), 1U);
    EXPECT_EQ(stacks.all()[0].members.size(), 2U);
    EXPECT_EQ(stacks.all()[0].members.back(), 2U);
  }
}

TEST(Likeness, ACopyMayLoseItsFractionOfASecondOrChangeItsTimeZoneOrDate) {
  const auto shot = [](double moment, int width, std::size_t data = 0) {
    return Shot{.moment = moment, .ownMoment = moment, .camera = 1, .data = data, .size = {width, 300}};
  };
  EXPECT_FALSE(wereTakenApart(shot(10.25, 400), shot(10, 400)));
  EXPECT_FALSE(wereTakenApart(shot(10, 400), shot(7210, 200)));
  EXPECT_FALSE(wereTakenApart(shot(10, 400, 7), shot(999, 400, 7)));
  EXPECT_TRUE(wereTakenApart(shot(10.25, 400), shot(10.5, 400)));
  EXPECT_TRUE(wereTakenApart(shot(10, 400), shot(3610, 400)));
  EXPECT_TRUE(wereTakenApart(shot(10, 400), shot(50, 200)));
}

TEST(Likeness, LosslessFilesOfOneSizeMustMatchExactly) {
  Likeness first = likenessOf(discs(1));
  first.shot.encoding = encodingOf("png");
  first.shot.bytes = 1000;
  Likeness second = first;
  EXPECT_TRUE(areCopies(first, second));
  second.fingerprint.sharpness += 0.01F;
  EXPECT_FALSE(areCopies(first, second));
  second.shot.bytes = 400;
  EXPECT_TRUE(areCopies(first, second));
}

TEST(Likeness, BracketsMakeNoStackEvenOneAfterAnother) {
  for (const double step : {2.0 / 3, 1.0, 2.0}) {
    std::vector<Likeness> photos;
    photos.reserve(6);
    for (int frame = 0; frame < 6; ++frame)
      photos.push_back(likenessOf(exposed(discs(7, frame / 3), step * (frame % 3 - 1)), 0.1 + 0.3 * frame));
    EXPECT_TRUE(stacksOf(photos).all().empty()) << step;
  }
}

TEST(Likeness, ABurstFallsApartOnceItsFramesAreKnownAsABracket) {
  std::vector photos{likenessOf(discs(7), 0), likenessOf(discs(7, 3), 1), likenessOf(discs(7, 6), 2)};
  ASSERT_EQ(stacksOf(photos).all().size(), 1U);
  for (Likeness& photo : photos) photo.shot.isBracketed = true;
  EXPECT_TRUE(stacksOf(photos).all().empty());
}

TEST(Likeness, ASourceIsWorthMoreThanItsLargerConversion) {
  const auto worth = [](std::string_view extension, double bytes, std::size_t camera) {
    Shot shot;
    shot.camera = camera;
    shot.bytes = bytes;
    shot.encoding = encodingOf(extension);
    return worthOf(shot);
  };
  EXPECT_GT(worth("heic", 1, 1), worth("jpg", 3, 1));
  EXPECT_GT(worth("jpg", 1, 1), worth("png", 3, 1));
  EXPECT_GT(worth("png", 1, 0), worth("jpg", 3, 0));
  EXPECT_GT(worth("jpg", 1, 1), worth("heic", 3, 0));
}

TEST(Likeness, BlurLowersSharpness) {
  const Picture sharp = discs(2);
  const Picture shaken = drawn([&](int x, int y) {
    std::array<int, 3> sums{};
    for (int step = 0; step < 4; ++step) {
      for (int channel = 0; channel < 3; ++channel)
        sums[channel] += sharp.row(y)[4 * std::max(0, x - step) + channel];
    }
    const auto mean = [&](int channel) { return static_cast<std::uint8_t>(sums[channel] / 4); };
    return Rgb{mean(0), mean(1), mean(2)};
  });
  EXPECT_LT(traitsOf(shaken).fingerprint.sharpness, 0.8 * traitsOf(sharp).fingerprint.sharpness);
}

TEST(Likeness, ARawPreviewLooksTheSameAsItsJpegAndAsNoOther) {
  EXPECT_TRUE(looksTheSame(descriptionOf(discs(1)), descriptionOf(resaved(discs(1), 100, 85))));
  EXPECT_FALSE(looksTheSame(descriptionOf(discs(1)), descriptionOf(discs(2))));
}

TEST(Stacks, ThousandsOfOnePictureAreOneTile) {
  const Stacks stacks = stacksOf(std::vector(5000, likenessOf(discs(1))));
  EXPECT_EQ(stacks.covers(firstPhotos(5000)).toVector(), Members{0});
  EXPECT_EQ(stacks.countIn(0, firstPhotos(5000)), 5000U);
}

TEST(Stacks, TheCoverIsChosenAfterFilteringAndByBelief) {
  const Picture original = discs(1);
  const Stacks stacks = stacksOf({likenessOf(original), likenessOf(resaved(original, 80, 80)),
                                  likenessOf(resaved(original, 50, 80)), likenessOf(discs(2))});
  const PhotoSet filtered(Members{1, 2, 3});
  EXPECT_EQ(stacks.covers(filtered).toVector(), (Members{1, 3}));
  EXPECT_EQ(stacks.countIn(1, filtered), 2U);
  EXPECT_EQ(stacks.countIn(3, filtered), 1U);
  EXPECT_EQ(stacks.covers(filtered, std::array{9.0F, 0.0F, 2.0F, 0.0F}).toVector(), (Members{2, 3}));
  EXPECT_EQ(stacks.covers(filtered, std::array{9.0F, 0.0F, 0.01F, 0.0F}).toVector(), (Members{1, 3}));
  EXPECT_EQ(stacks.withMembers(PhotoSet(Members{2})), firstPhotos(3));
}

TEST(Stacks, AgreeWithAPlainModelAsPhotosComeGoChangeAndAreSplit) {
  constexpr std::size_t kPhotos = 30;
  std::vector<std::vector<Likeness>> versions(6);
  for (unsigned seed = 0; seed < versions.size(); ++seed) {
    for (const int percent : {100, 70, 40})
      versions[seed].push_back(likenessOf(resaved(discs(seed), percent, 70)));
  }
  std::mt19937 random(1);
  Catalogue catalogue;
  std::vector<std::string> traits(kSegmentSize + kPhotos);
  std::map<PhotoIndex, std::size_t> pictureOf;
  PhotoSet present;
  PhotoSet apart;
  Members keepers;
  for (int move = 0; move < 300; ++move) {
    const PhotoIndex slot = random() % (kPhotos / 2);
    const std::size_t number = random() % 2;
    const PhotoIndex photo = number * kSegmentSize + slot;
    const auto toggle = [&](PhotoSet& set) { set.contains(photo) ? set.erase(photo) : set.insert(photo); };
    if (const auto kind = random() % 7; kind < 4) {
      pictureOf[photo] = random() % versions.size();
      const auto& [fingerprint, signature, shot] = versions[pictureOf[photo]][random() % 3];
      const Facts facts{.id = "a", .width = 1.0 * shot.size.width, .height = 1.0 * shot.size.height};
      edit(catalogue, number, [&, signature = signature](SegmentPhotos& photos) {
        photos.resize(kPhotos);
        photos[slot] = kind == 3 ? std::nullopt : std::optional(FiledPhoto{facts, {{}, signature}, {}});
      });
      traits[photo] = kind == 3 ? "" : recordOf(Traits{{}, fingerprint});
      catalogue.digests().setQualities(number, qualitiesOf(blockOf(traits, number)));
      if (kind == 3) pictureOf.erase(photo);
      present.insert(photo);
      Restacking work(catalogue);
      work.check(number);
      while (const auto wanted = work.wanted()) work.take(blockOf(traits, *wanted));
      for (const auto& [each, links] : work.results())
        catalogue.digests().setLinks(each, Links::from(links.stored()));
    } else if (kind == 6) {
      keepers.push_back(photo);
    } else {
      toggle(kind == 4 ? present : apart);
    }
    catalogue.chooseStacks(apart, keepers);
    catalogue.setRemoved(Members{photo}, !present.contains(photo));
    const Stacks& stacks = catalogue.stacks();

    for (const auto& [each, picture] : pictureOf) {
      PhotoSet expected;
      for (const auto& [other, its] : pictureOf) {
        if (its == picture && present.contains(other) && !apart.contains(other)) expected.insert(other);
      }
      if (!expected.contains(each) || expected.size() == 1) expected = {};
      ASSERT_EQ(PhotoSet(stacks.members(each)), expected) << "at move " << move;
      const auto chosen = std::find_if(keepers.rbegin(), keepers.rend(),
                                       [&](PhotoIndex keeper) { return expected.contains(keeper); });
      if (chosen != keepers.rend()) {
        ASSERT_EQ(stacks.members(each)[0], *chosen);
      }
    }
  }
}

}  // namespace
}  // namespace huetrail
