#include <gtest/gtest.h>

#include <random>
#include <set>

#include "core/lattice/lattice_view.hpp"
#include "core/publish/plain_lattice.hpp"
#include "core/publish/public_description.hpp"

namespace huetrail {
namespace {

constexpr std::size_t kPhotoCount = 80;
constexpr std::size_t kRoomForAll = 100000;

Context randomContext(unsigned seed) {
  std::mt19937 random(seed);
  Context context = Context::withLookLabels();
  for (std::size_t photo = 0; photo < kPhotoCount; ++photo) {
    Labels labels;
    for (Label label = kColourLabelCount - 8; label < kColourLabelCount + 3; ++label) {
      if (random() % 3 == 0) labels.push_back(label);
    }
    context.add(labels);
  }
  return context;
}

std::set<Labels> intentsOf(const PlainLattice& lattice, const std::vector<PlainLink>& links) {
  std::set<Labels> intents;
  for (const PlainLink& link : links) intents.insert(lattice.page(link.node).intent);
  return intents;
}

std::set<Labels> intentsOf(const std::vector<Node>& nodes, std::size_t minExtent) {
  std::set<Labels> intents;
  for (const Node& node : nodes) {
    if (node.extent.size() >= minExtent) intents.insert(node.intent);
  }
  return intents;
}

TEST(PlainLattice, WithRoomForAllEachPageIsItsNodeWithItsReducedContent) {
  const Context context = randomContext(1);
  const LatticeView view(context);
  const PlainLattice lattice(context, kRoomForAll);
  EXPECT_EQ(lattice.minExtent(), 1);
  EXPECT_EQ(lattice.page(0).count, kPhotoCount);
  for (NodeId id = 0; id < lattice.pageCount(); ++id) {
    const PlainPage page = lattice.page(id);
    const Node node = view.node(page.intent);
    EXPECT_EQ(page.own, view.reducedContent(node).toVector());
    EXPECT_EQ(intentsOf(lattice, page.parents), intentsOf(view.parents(node), 1));
    EXPECT_EQ(intentsOf(lattice, page.children), intentsOf(view.children(node), 1));
  }
}

TEST(PlainLattice, EveryPhotoOfAPageIsItsOwnOrInAChildAtAnyLimit) {
  for (const std::size_t maxPages : {1, 2, 10, 60, 200}) {
    const Context context = randomContext(maxPages);
    const PlainLattice lattice(context, maxPages);
    EXPECT_LE(lattice.pageCount(), maxPages);
    EXPECT_GT(lattice.minExtent(), 1);
    for (NodeId id = 0; id < lattice.pageCount(); ++id) {
      const PlainPage page = lattice.page(id);
      PhotoSet inChildren;
      for (const PlainLink& child : page.children)
        inChildren |= context.extent(lattice.page(child.node).intent);
      EXPECT_EQ(PhotoSet(page.own), context.extent(page.intent) - inChildren)
          << "page " << id << " of " << maxPages;
    }
  }
}

TEST(PlainLattice, APageAndItsLinksAreShownByPhotosOfTheirOwnNodes) {
  const Context context = randomContext(2);
  const PlainLattice lattice(context, 150);
  for (NodeId id = 0; id < lattice.pageCount(); ++id) {
    const PlainPage page = lattice.page(id);
    PhotoSet shown(page.own);
    shown |= PhotoSet(page.below);
    EXPECT_EQ(shown.size(), page.own.size() + page.below.size());
    EXPECT_GE(shown.size(), std::min<std::size_t>(page.count, 10));
    EXPECT_TRUE(shown.isSubsetOf(context.extent(page.intent)));
    for (const auto* links : {&page.parents, &page.children}) {
      for (const PlainLink& link : *links) {
        const PhotoSet extent = context.extent(lattice.page(link.node).intent);
        EXPECT_EQ(link.count, extent.size());
        EXPECT_EQ((PhotoSet(link.samples) & extent).size(), 2);
      }
    }
  }
}

TEST(PublicDescription, KeepsTheStrongestAreaAndAllElse) {
  const Description stored = describe(Sample{}, 4608, 3072);
  Description expected = stored;
  ASSERT_GT(stored.memberships[kFirstAreaLabel + 4], 0);
  expected.memberships[kFirstAreaLabel + 3] = kFullMembership;
  expected.memberships[kFirstAreaLabel + 4] = 0;
  EXPECT_EQ(publicDescription(stored).memberships, expected.memberships);
  EXPECT_EQ(publicDescription(stored).signature, expected.signature);
}

TEST(PlainLattice, ChildrenShareAPageByTheirSizes) {
  Context context = Context::withLookLabels();
  for (int photo = 0; photo < 120; ++photo) context.add(Labels{photo < 20 ? 1U : 2U});
  const PlainPage top = PlainLattice(context, kRoomForAll).page(0);
  EXPECT_EQ(top.below.size(), 24U);
  EXPECT_EQ(std::ranges::count_if(top.below, [](PhotoIndex photo) { return photo < 20; }), 4);
}

TEST(PlainLattice, SubjectsComeBeforeColoursAndShapesAndNarrowAlongTheirTree) {
  const std::vector<Labels> keys{{1}, {1}, {1}, {1}, {2}, {kFirstAreaLabel}, {kFirstAreaLabel}};
  const std::vector<std::vector<std::string>> subjects{{"subject:animal/dog"}, {}, {}, {},
                                                       {"subject:animal/cat"}, {}, {}};
  const PlainLattice lattice(plainContext(keys, subjects), kRoomForAll);
  const auto captions = [&](NodeId node) {
    std::vector<std::string> firsts;
    for (const PlainLink& child : lattice.page(node).children)
      firsts.push_back(lattice.namesOf(child.change)[0]);
    return firsts;
  };
  EXPECT_EQ(captions(0),
            (std::vector<std::string>{"subject:animal", lookLabelName(1), lookLabelName(kFirstAreaLabel)}));
  const PlainPage animals = lattice.page(lattice.page(0).children[0].node);
  ASSERT_EQ(animals.children.size(), 2U);
  for (const PlainLink& child : animals.children) {
    const PlainPage page = lattice.page(child.node);
    const PhotoIndex photo = page.own.at(0);
    EXPECT_EQ(lattice.namesOf(page.intent),
              (std::vector{subjects[photo].at(0), lookLabelName(keys[photo][0])}));
  }
}

TEST(PlainLattice, AParentIsShownByWhatItAdds) {
  Context context = Context::withLookLabels();
  for (const Labels& labels : std::vector<Labels>{{1, 2}, {1, 2}, {1, 2}, {1, 3}, {1, 4}})
    context.add(labels);
  const PlainLattice lattice(context, kRoomForAll);
  const PlainLink largest = lattice.page(0).children.at(0);
  EXPECT_EQ(largest.change, Labels{2});
  const PlainLink parent = lattice.page(largest.node).parents.at(0);
  EXPECT_EQ(PhotoSet(parent.samples).toVector(), (std::vector<PhotoIndex>{3, 4}));
}

}  // namespace
}  // namespace huetrail
