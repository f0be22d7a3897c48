#include "core/rank/bar.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace huetrail {
namespace {

/// Of 1,000 photos and one that is not read, some fit a little.
bool areClose(std::size_t fitting, bool isWord) {
  std::vector<float> cosines(1000, -0.02F);
  std::fill_n(cosines.begin(), fitting, 0.05F);
  cosines.push_back(NAN);
  PhotoSet library;
  for (PhotoIndex photo = 0; photo < cosines.size(); ++photo) library.insert(photo);
  return cosines[0] >= barFor(cosines, library, isWord);
}

TEST(Bar, OnlyAWordThatManyPhotosFitMayFitThemLoosely) {
  EXPECT_TRUE(areClose(60, true));
  EXPECT_FALSE(areClose(20, true));
  EXPECT_FALSE(areClose(60, false));
}

}  // namespace
}  // namespace huetrail
