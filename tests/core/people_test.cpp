#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <random>

#include "core/image/reduce.hpp"
#include "core/people/finding.hpp"
#include "core/people/naming.hpp"

namespace huetrail::people {
namespace {

TEST(Warp, TheWholeAsAPartIsTheUprightPicture) {
  const Picture picture({6, 4}, Channels::kOpaque);
  std::mt19937 random(1);
  for (std::size_t at = 0; at < picture.bytes().size(); ++at)
    picture.bytes()[at] = at % 4 == 3 ? 255 : random();
  for (int orientation = 1; orientation <= 8; ++orientation) {
    const Size size = turned(picture.size, orientation);
    const Picture part = partOf(picture, orientation, {0, 0}, {1, 1}, size);
    const Picture whole = reduce(picture, orientation, size);
    EXPECT_TRUE(std::ranges::equal(part.bytes(), whole.bytes())) << orientation;
  }
  EXPECT_EQ(partOf(picture, 1, {-2, -2}, {3, 3}, {5, 5}).bytes()[0], 0);
}

TEST(Finding, AlignsAFaceThatLiesOnItsSide) {
  const Landmarks upright{
      {{38.79F, 52.2F}, {74.03F, 52.0F}, {56.53F, 72.24F}, {42.05F, 92.87F}, {71.23F, 92.7F}}};
  Landmarks lying;
  std::ranges::transform(upright, lying.begin(), [](Point at) {
    return Point{300 - 2 * at.y, 10 + 2 * at.x};
  });
  const auto [corner, across, down] = alignmentOf(lying);
  EXPECT_NEAR(corner.x, 300, 0.01);
  EXPECT_NEAR(corner.y, 10, 0.01);
  EXPECT_NEAR(across.y, 2, 0.001);
  EXPECT_NEAR(down.x, -2, 0.001);
}

TEST(Finding, KeepsTheSurerOfTwoBoxesOnOneFace) {
  constexpr std::size_t kCells = 16 + 4 + 1;
  std::vector<float> outputs(16 * kCells);
  for (const auto& [cell, score] : {std::pair(5, 0.8F), std::pair(6, 0.9F)}) {
    outputs[cell] = outputs[kCells + cell] = score;
    outputs[2 * kCells + 4 * cell + 2] = outputs[2 * kCells + 4 * cell + 3] = std::log(3.0F);
  }
  const auto sightings = sightingsIn(outputs, {30, 30}, 0.5F);
  ASSERT_EQ(sightings.size(), 1U);
  EXPECT_NEAR(sightings[0].box.left, 16 - 12, 0.001);
  EXPECT_TRUE(sightingsIn(outputs, {64, 64}, 0.5F).empty());
}

/// Persons have from 1 to 40 faces, of which some are hardly alike.
std::vector<Face> madeFaces() {
  std::mt19937 random(2);
  // Nearly normal, and the same with every standard library.
  const auto normal = [&] { return (std::popcount(random() & 0xffff) - 8) / 2.0F; };
  std::vector<Face> faces;
  for (int person = 0; person < 60; ++person) {
    std::array<float, kVectorLength> looks{};
    std::ranges::generate(looks, normal);
    for (int count = person % 3 == 0 ? 1 + random() % 40 : 1; count > 0; --count) {
      Face& face = faces.emplace_back(Face{.box = {0, 0, 1, 1}, .pixels = 99, .score = 95, .detail = 20});
      const float own = 0.45F + 0.004F * (random() % 100);
      for (std::size_t at = 0; at < kVectorLength; ++at)
        face.vector[at] = std::clamp(
            (std::sqrt(own) * looks[at] + std::sqrt(1 - own) * normal()) * kVectorScale / std::sqrt(128.0F),
            -127.0F, 127.0F);
    }
  }
  return faces;
}

TEST(Finding, AVideoKeepsTheBestFaceOfEachPersonAndTwinsWhoAreSideBySide) {
  const std::vector<Face> faces = madeFaces();
  Face small = faces.front();
  small.pixels = 30;
  const std::vector<std::vector<Face>> frames{{small}, {}, {faces.front()}, {faces.back(), faces.back()}};
  std::vector<int> kept;
  for (const Face& face : facesOfVideo(frames)) kept.push_back(face.frame());
  EXPECT_EQ(kept, (std::vector{2, 3, 3}));
}

std::vector<int> plainAverageLinkage(const std::vector<Face>& faces) {
  std::vector<int> groups(faces.size());
  std::iota(groups.begin(), groups.end(), 0);
  std::map<int, Sum> sums;
  for (const int group : groups) sums[group].add(faces[group].vector);
  for (;;) {
    std::vector<std::pair<int, Vector>> means;
    means.reserve(sums.size());
    for (const auto& [group, sum] : sums) means.emplace_back(group, sum.mean());
    std::tuple best{0.0F, 0, 0};
    for (std::size_t a = 0; a < means.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        const auto [from, to] = std::pair(means[a].first, means[b].first);
        const float least = samePerson(sums[from].count(), sums[to].count());
        best = std::max(best, {likeness(means[a].second, means[b].second) - least, from, to});
      }
    }
    const auto [margin, from, to] = best;
    if (margin <= 0) return groups;
    for (std::size_t at = 0; at < faces.size(); ++at) {
      if (groups[at] != from) continue;
      groups[at] = to;
      sums[to].add(faces[at].vector);
    }
    sums.erase(from);
  }
}

TEST(Grouping, InAnyOrderAndAcrossRestartsItIsNearlyPlainAverageLinkage) {
  const std::vector<Face> faces = madeFaces();
  const std::vector<int> plain = plainAverageLinkage(faces);
  std::vector<Photo> order(faces.size());
  std::iota(order.begin(), order.end(), 0);
  for (unsigned seed = 0; seed < 3; ++seed) {
    std::ranges::shuffle(order, std::mt19937(seed));
    Grouping before;
    Grouping after;
    for (const Photo photo : std::span(order).first(order.size() / 2)) {
      before.set(photo, {&faces[photo], 1});
      before.work(1);
    }
    for (const auto& [photo, own] : before.photos()) after.set(photo, {&faces[photo], 1}, {&own[0].group, 1});
    for (const Photo photo : std::span(order).subspan(order.size() / 2)) {
      after.set(photo, {&faces[photo], 1});
      EXPECT_TRUE(after.work(1));
    }
    double both = 0, either = 0;
    for (Photo a = 0; a < faces.size(); ++a) {
      for (Photo b = 0; b < a; ++b) {
        const bool isTogether = after.photos().at(a)[0].group == after.photos().at(b)[0].group;
        both += isTogether && plain[a] == plain[b];
        either += isTogether || plain[a] == plain[b];
      }
    }
    EXPECT_GT(both / either, 0.97) << seed;
  }
}

TEST(Grouping, FacesComeAndGo) {
  const std::vector<Face> faces = madeFaces();
  std::mt19937 random(3);
  Grouping grouping;
  std::vector<Photo> photos(50);
  std::iota(photos.begin(), photos.end(), 0);
  for (int step = 0; step < 400; ++step) {
    std::vector<Face> own(random() % 4);
    for (Face& face : own) {
      face = faces[random() % faces.size()];
      if (random() % 4 == 0) face.pixels = 20;
    }
    grouping.set(random() % photos.size(), own);
    if (!grouping.work(random() % 5)) continue;
    const Naming naming(grouping, photos, {}, 0);
    for (const auto& places : naming.persons()) {
      std::set<Photo> seen;
      for (const std::uint32_t at : places) EXPECT_TRUE(seen.insert(naming.faces()[at].face->photo).second);
    }
  }
}

}  // namespace
}  // namespace huetrail::people
