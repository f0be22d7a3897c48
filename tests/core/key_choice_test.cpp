#include "core/lattice/key_choice.hpp"

#include <gtest/gtest.h>

#include <random>

#include "core/lattice/batch_builder.hpp"

namespace huetrail {
namespace {

/// Memberships for labels 0, 1, 2 and so on. Of 255, 0.2 is 51, 0.3 is 76.5 and 0.4 is 102.
constexpr Memberships kPhoto{200, 95, 80, 60, 20};

Context filed(const std::vector<Labels>& keys) {
  Context context = Context::withLookLabels();
  for (const Labels& key : keys) context.add(key);
  return context;
}

Labels keyOf(KeyRule rule, const std::vector<Labels>& keys, const Memberships& memberships = kPhoto) {
  return labelsOf(chooseKey(memberships, {.rule = rule}, filed(keys)));
}

/// Few labels, so that matches are common.
Memberships randomPhoto(std::mt19937& random) {
  Memberships memberships{};
  for (Label label = 0; label < kLookLabelCount; label += 17) memberships[label] = random() % 140;
  return memberships;
}

TEST(KeyChoice, RulesGoByTheirStoredNames) {
  EXPECT_EQ(keyRuleNames(), (std::vector<std::string>{"constant", "printed", "midpoint", "subset"}));
  for (const std::string& name : keyRuleNames()) EXPECT_EQ(nameOf(keyRuleNamed(name)), name);
  EXPECT_THROW(keyRuleNamed("best"), std::invalid_argument);
}

TEST(KeyChoice, AThresholdKeepsWhatReachesItAndNeverAnAbsentLabel) {
  EXPECT_EQ(labelsOf(labelsReaching({50, 51, 0, 255}, 0.2)), (Labels{1, 3}));
  EXPECT_EQ(labelsOf(labelsReaching({50, 51, 0, 255}, 0)), (Labels{0, 1, 3}));
  EXPECT_EQ(labelsOf(labelsReaching({254, 255}, 1)), (Labels{1}));
  EXPECT_EQ(keyOf(KeyRule::kConstant, {{0}}, {76, 77}), (Labels{1}));
}

TEST(KeyChoice, WithoutAMatchPrintedKeepsAllOverLowAndMidpointAllOverTheMean) {
  EXPECT_EQ(keyOf(KeyRule::kPrinted, {{5}}), (Labels{0, 1, 2, 3}));
  EXPECT_EQ(keyOf(KeyRule::kMidpoint, {{5}}), (Labels{0, 1, 2}));
}

TEST(KeyChoice, AShorterVocabularyHasNodesToo) {
  Context context;
  for (const char* name : {"a", "b", "c", "d"}) context.addLabel(name);
  context.add({0, 1});
  EXPECT_EQ(labelsOf(chooseKey(kPhoto, {.rule = KeyRule::kMidpoint}, context)), (Labels{0, 1}));
}

TEST(KeyChoice, ThePapersRulesTakeTheLongestPrefixThatIsANode) {
  for (const KeyRule rule : {KeyRule::kPrinted, KeyRule::kMidpoint}) {
    EXPECT_EQ(keyOf(rule, {{0}, {0, 1}, {0, 2, 3}}), (Labels{0, 1}));
    EXPECT_EQ(keyOf(rule, {{0}, {0, 1, 2, 3}}), (Labels{0, 1, 2, 3}));
    // An empty node counts too.
    EXPECT_EQ(keyOf(rule, {{0, 1, 8}, {0, 1, 9}}), (Labels{0, 1}));
  }
  // Part of a key is no node.
  EXPECT_EQ(keyOf(KeyRule::kMidpoint, {{0, 1, 8}}), (Labels{0, 1, 2}));
}

TEST(KeyChoice, SubsetMatchingPassesOverALabelThatNoPhotoShares) {
  EXPECT_EQ(keyOf(KeyRule::kSubset, {{0}, {0, 2, 3}, {1}}), (Labels{0, 2, 3}));
  EXPECT_EQ(keyOf(KeyRule::kSubset, {{0, 3}, {0, 2}}), (Labels{0, 2}));
}

TEST(KeyChoice, SubsetMatchingTopsANewKeyUpToSevenLabels) {
  constexpr Memberships kBusy{200, 200, 200, 200, 200, 60, 70, 80, 90, 20};
  EXPECT_EQ(keyOf(KeyRule::kSubset, {}, kBusy), (Labels{0, 1, 2, 3, 4, 7, 8}));
  EXPECT_EQ(keyOf(KeyRule::kSubset, {{0, 1, 2, 3, 4, 5, 20}}, kBusy), (Labels{0, 1, 2, 3, 4, 5, 8}));
  EXPECT_EQ(keyOf(KeyRule::kSubset, {}), (Labels{0, 1, 2, 3}));
}

TEST(KeyChoice, EveryRuleKeepsAllAtOrOverHighAndNothingUnderLow) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    const int low = 1 + static_cast<int>(random() % 90);
    const int high = low + static_cast<int>(random() % 70);
    for (const std::string& rule : keyRuleNames()) {
      const KeySettings settings{keyRuleNamed(rule), low / 255.0, high / 255.0};
      Context context = Context::withLookLabels();
      for (int photo = 0; photo < 80; ++photo) {
        const Memberships memberships = randomPhoto(random);
        const Key key = chooseKey(memberships, settings, context);
        for (Label label = 0; label < kLookLabelCount; ++label)
          ASSERT_TRUE(key[label] ? memberships[label] >= low : memberships[label] < high) << rule << seed;
        context.add(labelsOf(key));
      }
    }
  }
}

TEST(KeyChoice, MatchesAgreeWithALookUpInTheWholeLattice) {
  std::mt19937 random(1);
  Context context = Context::withLookLabels();
  int matches = 0;
  for (int photo = 0; photo < 150; ++photo) {
    const Memberships memberships = randomPhoto(random);
    Labels strongest = labelsOf(labelsReaching(memberships, 0.2));
    std::ranges::stable_sort(strongest, [&](Label a, Label b) { return memberships[a] > memberships[b]; });
    const WholeLattice lattice = buildLattice(context);
    Labels expected = labelsOf(labelsReaching(memberships, 0.3));
    for (std::size_t length = labelsReaching(memberships, 0.4).count(); length <= strongest.size();
         ++length) {
      Labels prefix(strongest.begin(), strongest.begin() + length);
      std::ranges::sort(prefix);
      if (!lattice.find(prefix)) continue;
      expected = prefix;
      ++matches;
    }
    ASSERT_EQ(labelsOf(chooseKey(memberships, {.rule = KeyRule::kMidpoint}, context)), expected) << photo;
    context.add(expected);
  }
  EXPECT_GT(matches, 50);
}

TEST(KeyChoice, DatesCamerasAndFoldersPlayNoPartAndATwinJoinsItsTwin) {
  for (const std::string& rule : keyRuleNames()) {
    std::mt19937 random(2);
    const KeySettings settings{.rule = keyRuleNamed(rule)};
    Context plain = Context::withLookLabels();
    Context dated = Context::withLookLabels();
    const Label year = dated.addLabel("year:2024");
    for (int photo = 0; photo < 200; ++photo) {
      const Memberships memberships = randomPhoto(random);
      const Key key = chooseKey(memberships, settings, plain);
      ASSERT_EQ(chooseKey(memberships, settings, dated), key) << rule << photo;
      Labels labels = labelsOf(key);
      plain.add(labels);
      labels.push_back(year);
      dated.add(labels);
      ASSERT_EQ(chooseKey(memberships, settings, plain), key) << rule << photo;
    }
  }
}

}  // namespace
}  // namespace huetrail
