#include <gtest/gtest.h>

#include <map>
#include <random>

#include "core/lab/burmeister.hpp"
#include "core/lab/dot.hpp"
#include "core/lab/separate_channels.hpp"
#include "core/lab/study.hpp"
#include "core/lattice/batch_builder.hpp"

namespace huetrail {
namespace {

constexpr const char* kClean = "B\n\n2\n3\n\nsea\nwood\nblue\ngreen\ndark\nX..\n.XX\n";

std::string problemWith(std::string_view text) {
  try {
    readBurmeister(text);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "none";
}

TEST(Burmeister, ReadsNamesAndRows) {
  const auto [context, objects, title] = readBurmeister(kClean);
  EXPECT_EQ(objects, (std::vector<std::string>{"sea", "wood"}));
  EXPECT_EQ(context.nameOf(2), "dark");
  EXPECT_EQ(context.row(0), (Labels{0}));
  EXPECT_EQ(context.row(1), (Labels{1, 2}));
}

TEST(Burmeister, ReadsFilesAsOtherToolsWriteThem) {
  for (const char* text : {
           "B\r\n\r\n2\r\n3\r\n\r\nsea\r\nwood\r\nblue\r\ngreen\r\ndark\r\nX..\r\n.XX\r\n",
           "B\r\r2\r3\r\rsea\rwood\rblue\rgreen\rdark\rX..\r.XX",
           "B\nMy photos\n2\n3\n\nsea\nwood\nblue\ngreen\ndark\nx..\n.xX\n\n\n",
           "B\n2024\n2\n3\n\nsea\nwood\nblue\ngreen\ndark\nX..\n.XX\n",
           "B\n2\n3\n\nsea\nwood\nblue\ngreen\ndark\nX..\n.XX\n",
           "B\n2\n3\nsea\nwood\nblue\ngreen\ndark\nX..\n.XX\n",
           "B\nTitle\n\n2\n3\nsea\nwood\n\nblue\ngreen\ndark\n\nX..\n.XX\n",
           "\nB \n \n 2\t\n3 \n \nsea \nwood\nblue\ngreen\ndark\nX.. \n.XX\t\n \n",
       })
    EXPECT_EQ(writeBurmeister(readBurmeister(text)), kClean) << text;
}

TEST(Burmeister, ReadsNamesThatLookLikeCountsRowsOrNothing) {
  EXPECT_EQ(readBurmeister("B\n2\n1\n0\n1\nX\nX\n.\n").objects, (std::vector<std::string>{"0", "1"}));
  for (const char* text :
       {"B\n\n2\n1\n\n\nb\n\nX\n.\n", "B\n\n0\n0\n\n", "B\n\n0\n1\n\na\n", "B\n\n1\n0\n\na\n\n"})
    EXPECT_EQ(writeBurmeister(readBurmeister(text)), text);
}

TEST(Burmeister, NamesTheLineOfAMalformedFile) {
  const std::map<std::string, std::string> problems{
      {"", "line 1: a .cxt file starts"},
      {"name,blue\nsea,1\n", "line 1: a .cxt file starts"},
      {"B\n", "line 3: expected the number of objects"},
      {"B\n\n-2\n3\n", "line 3: expected the number of objects"},
      {"B\n\n99999999999999999999\n3\n", "line 3: expected the number of objects"},
      {"B\n\n2\nthree\n", "line 4: expected the number of attributes"},
      {"B\n\n2\n10001\n", "line 4: there may be at most 10000 attributes"},
      {"B\n\n4294967295\n1\n\na\n", "line 6: the file ends here"},
      {"B\n\n2\n2\n\na\nb\nc\nd\nX.\n", "line 10: the file ends here"},
      {"B\r\n\r\n1\r\n2\r\n\r\na\r\nc\r\nd\r\nX.X\r\n", "line 9: expected a row of 2 marks, but found 3"},
      {"B\n\n2\n2\n\na\nb\nc\nd\nX.\n.?\n", "line 11: expected a row of \"X\" and \".\", but column 2"},
      {"B\n\n1\n2\n\na\nc\nd\nX.\n\n.X\n", "line 11: the file goes on"},
  };
  for (const auto& [text, problem] : problems)
    EXPECT_EQ(problemWith(text).substr(0, problem.size()), problem);
}

TEST(Burmeister, ADamagedFileIsReadOrRefusedByLine) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string text = kClean;
    for (int edit = 0; edit < 2; ++edit)
      text.replace(random() % text.size(), random() % 4, random() % 3, "\n\r 019X.B"[random() % 9]);
    const std::string problem = problemWith(text);
    ASSERT_TRUE(problem == "none" || problem.starts_with("line ")) << text;
  }
}

TEST(Exports, KeepANameOnItsLineAndInsideItsQuotes) {
  NamedContext named = readBurmeister(kClean);
  named.objects = {"a\r\nb\u2028é", "\"]; x -> \\N &lt;\\"};
  EXPECT_EQ(readBurmeister(writeBurmeister(named)).objects[0], "a  b é");
  EXPECT_EQ(writeDot(buildLattice(named.context), named), R"(digraph lattice {
  node [shape=box, style=rounded];
  edge [arrowhead=none];
  0 [extent=2, shape=point];
  0 -> 1;
  0 -> 2;
  1 [extent=1, label="[blue]" + "\na  b é"];
  1 -> 3;
  2 [extent=1, label="[green]" + "\n[dark]" + "\n\"]; x -> \\N &amp;lt;\\"];
  2 -> 3;
  3 [extent=0, shape=point];
}
)");
}

TEST(SeparateChannels, SumTheTermsThatShareAHueSaturationOrIntensity) {
  Memberships terms{};
  terms[colourLabel(kTop, termOf(kBlue, true, true))] = 100;
  terms[colourLabel(kTop, termOf(kBlue, false, false))] = 60;
  terms[colourLabel(kTop, kBrightGrey)] = 50;
  terms[colourLabel(kTop, kBlack)] = 40;
  terms[colourLabel(kCentre, kWhite)] = 128;
  terms[colourLabel(kCentre, kDarkGrey)] = 128;
  terms[kFirstOrientationLabel] = 255;

  const Context vocabulary = withChannelLabels();
  const Memberships channels = separateChannels(terms);
  std::map<std::string, int> degrees;
  for (const Label label : labelsOf(labelsReaching(channels, 0)))
    degrees[vocabulary.nameOf(label)] = channels[label];
  EXPECT_EQ(vocabulary.labelCount(), 82);
  EXPECT_EQ(degrees, (std::map<std::string, int>{{"top:hue-blue", 160},
                                                 {"top:saturation-vivid", 100},
                                                 {"top:saturation-light", 60},
                                                 {"top:saturation-pale", 90},
                                                 {"top:intensity-black", 40},
                                                 {"top:intensity-dark", 60},
                                                 {"top:intensity-light", 150},
                                                 {"centre:saturation-pale", 255},
                                                 {"centre:intensity-dark", 128},
                                                 {"centre:intensity-white", 128},
                                                 {"orientation:portrait", 255}}));
}

/// At 0.3 their keys are {0}, {0, 1} and {2}. Matching files the second with the first.
const std::vector<Description> kThree{{{200, 60}, {}}, {{200, 90}, {}}, {{0, 0, 200}, {}}};

TEST(Study, MeasuresWhatSection6Defines) {
  Study study(kThree, {.photos = 10, .shuffled = false, .separateChannels = false});
  study.begin({.rule = KeyRule::kConstant}, 100);
  EXPECT_EQ(study.advanceTo(2).nodes, 3);
  const Measures constant = study.advanceTo(10);
  EXPECT_EQ(constant.photos, 3);
  EXPECT_EQ(constant.nodes, 5);
  EXPECT_DOUBLE_EQ(constant.nonEmptyShare, 3.0 / 5);
  EXPECT_DOUBLE_EQ(constant.meanNodeSize, 1);
  EXPECT_DOUBLE_EQ(constant.labelsPerPhoto, 4.0 / 3);
  EXPECT_DOUBLE_EQ(constant.changedPerPhoto, 0);

  study.begin({.rule = KeyRule::kMidpoint}, 100);
  const Measures matching = study.advanceTo(3);
  EXPECT_EQ(matching.nodes, 4);
  EXPECT_DOUBLE_EQ(matching.nonEmptyShare, 2.0 / 4);
  EXPECT_DOUBLE_EQ(matching.meanNodeSize, 1.5);
  EXPECT_DOUBLE_EQ(matching.changedPerPhoto, 1.0 / 3);
}

TEST(Study, TheControlKeepsAsManyLabels) {
  Study study(kThree, {.photos = 3, .shuffled = true, .separateChannels = false});
  for (const double labels : {3.0 / 3, 4.0 / 3, 5.0 / 3}) {
    const double threshold = study.thresholdKeeping(labels + 0.1);
    study.begin({KeyRule::kConstant, threshold, threshold}, 100);
    EXPECT_DOUBLE_EQ(study.advanceTo(3).labelsPerPhoto, labels);
  }
}

TEST(Study, StopsAtTheNodeLimitWithTheLastWholeLattice) {
  Study study(kThree, {.photos = 3, .shuffled = false, .separateChannels = false});
  study.begin({.rule = KeyRule::kConstant}, 4);
  EXPECT_FALSE(study.advanceTo(2).stopped);
  const Measures last = study.advanceTo(3);
  EXPECT_TRUE(last.stopped);
  EXPECT_EQ(last.photos, 2);
  EXPECT_EQ(last.nodes, 3);
}

}  // namespace
}  // namespace huetrail
