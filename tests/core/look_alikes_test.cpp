#include "core/likeness/look_alikes.hpp"

#include <gtest/gtest.h>

#include "tests/core/scenes.hpp"

namespace huetrail {
namespace {

using Pairs = std::vector<std::uint32_t>;

Description meadow() { return scene(kSky, kGrass, kPoppy); }
Description brighterMeadow() { return scene({66, 142, 232}, {84, 202, 66}, {232, 56, 56}); }

TEST(LookAlikes, FindABrightenedPictureAmongOthers) {
  const std::vector lost{scene(kPoppy, kSky, kSky), meadow()};
  const std::vector found{scene(kGrass, kSky, kPoppy), brighterMeadow()};
  EXPECT_EQ(pairLookAlikes(lost, found, scenes(50)), (Pairs{kNoLookAlike, 1}));
}

TEST(LookAlikes, TellOneLayoutInOtherColoursApart) {
  const std::vector lost{meadow()};
  const std::vector found{scene(kPoppy, kGrass, kSky)};
  EXPECT_EQ(pairLookAlikes(lost, found, {}), Pairs{kNoLookAlike});
}

TEST(LookAlikes, PairNoneWhereARivalIsAsNear) {
  const std::vector one{meadow()};
  const std::vector two{meadow(), meadow()};
  EXPECT_EQ(pairLookAlikes(one, one, {}), Pairs{0});
  EXPECT_EQ(pairLookAlikes(one, one, one), Pairs{kNoLookAlike});
  EXPECT_EQ(pairLookAlikes(one, two, {}), Pairs{kNoLookAlike});
  EXPECT_EQ(pairLookAlikes(two, one, {}), (Pairs{kNoLookAlike, kNoLookAlike}));
}

TEST(LookAlikes, PairNoBlankPictures) {
  const Rgb paper{240, 240, 240};
  const std::vector blank{scene(paper, paper, paper)};
  EXPECT_EQ(pairLookAlikes(blank, blank, {}), Pairs{kNoLookAlike});
}

}  // namespace
}  // namespace huetrail
