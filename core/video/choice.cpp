#include "core/video/choice.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/image/reduce.hpp"
#include "core/likeness/fingerprint.hpp"

namespace huetrail {
namespace {

/// Of a clip's length. Fades and the fumbling for the button are at its ends.
constexpr std::array kPosterShares{0.3, 0.5, 0.7, 0.4, 0.2, 0.85};
constexpr double kLeastSlack = 0.1;
constexpr double kShortestWithScenes = 3.5;
constexpr int kMostSceneLooks = 24;

/// A frame of this merit is sharp and has most of the range of tones.
constexpr float kAmpleMerit = 0.6F;
/// Where the two best frames are this near each other, and show something, the clip is just dim or soft.
constexpr float kLikeMerit = 0.85F;
constexpr float kFairMerit = 0.15F;

/// Sharpness is comparable at one size only.
constexpr int kJudgedSide = 384;
/// The sharpness over the contrast of a picture that nobody would call blurred.
constexpr float kCrisp = 0.15F;
/// This share of the pixels at either end may be a speck or a time stamp.
constexpr float kOutliers = 0.005F;
/// What colour alone earns, so that a plain red frame beats a black one.
constexpr float kColourMerit = 0.05F;
constexpr float kLeastSceneMerit = 0.02F;
/// Frames that differ by less are of one scene.
constexpr float kSceneDifference = 0.25F;
/// In levels. What varies less than this is flat, and its pattern is noise.
constexpr float kFlatness = 4;

/// From the darkest tone to the brightest, as a share of what there could be. Every fade narrows it.
float rangeOf(const Sample& sample) {
  std::vector<std::uint8_t> darkest;
  std::vector<std::uint8_t> brightest;
  for (std::size_t at = 0; at < sample.size(); at += 4) {
    const auto [least, most] = std::minmax({sample[at], sample[at + 1], sample[at + 2]});
    darkest.push_back(least);
    brightest.push_back(most);
  }
  const auto outliers = static_cast<std::ptrdiff_t>(kOutliers * darkest.size());
  std::ranges::nth_element(darkest, darkest.begin() + outliers);
  std::ranges::nth_element(brightest, brightest.begin() + outliers, std::greater());
  return static_cast<float>(brightest[outliers] - darkest[outliers]) / 255;
}

/// 0 for one pattern of colours, however faded, and about 1 for unrelated ones.
float differenceOf(const Glimpse& a, const Glimpse& b) {
  const auto count = static_cast<float>(a.colours.size());
  const float meanOfA = std::accumulate(a.colours.begin(), a.colours.end(), 0.0F) / count;
  const float meanOfB = std::accumulate(b.colours.begin(), b.colours.end(), 0.0F) / count;
  const float floor = kFlatness * kFlatness * count;
  float ofBoth = floor;
  float ofA = floor;
  float ofB = floor;
  for (std::size_t at = 0; at < a.colours.size(); ++at) {
    const float inA = a.colours[at] - meanOfA;
    const float inB = b.colours[at] - meanOfB;
    ofBoth += inA * inB;
    ofA += inA * inA;
    ofB += inB * inB;
  }
  return 1 - ofBoth / std::sqrt(ofA * ofB);
}

}  // namespace

Looks posterLooks(double seconds) {
  Looks looks{.times = {}, .slack = std::max(kLeastSlack, seconds / 8)};
  for (const double share : kPosterShares) looks.times.push_back(share * seconds);
  return looks;
}

Looks sceneLooks(double seconds) {
  if (!(seconds >= kShortestWithScenes)) return {};
  const auto count = static_cast<int>(std::min<double>(std::ceil(seconds), kMostSceneLooks));
  Looks looks{.times = {}, .slack = 0.51 * seconds / count};
  for (int at = 0; at < count; ++at) looks.times.push_back((at + 0.5) * seconds / count);
  return looks;
}

Glimpse glimpseOf(const Picture& frame) {
  const Picture judged = reduce(frame, 1, fitWithin(frame.size, kJudgedSide));
  const Picture small = reduce(judged, 1, {kSampleSide, kSampleSide});
  Sample sample;
  std::ranges::copy(small.bytes(), sample.begin());
  const Fingerprint fingerprint = fingerprintOf(judged, sample);
  const float crispness = fingerprint.sharpness / (fingerprint.contrast + 1) / kCrisp;
  const float range = rangeOf(sample);

  // Beyond crisp, more of it is mostly noise, and only settles a tie.
  const float ofDetail = std::min(crispness, 1.0F) + 0.05F * std::min(crispness / 4, 1.0F);
  Glimpse glimpse{.merit = range * (range * ofDetail + kColourMerit)};
  const Picture miniature = reduce(small, 1, {Glimpse::kSide, Glimpse::kSide});
  for (std::size_t at = 0; at < glimpse.colours.size(); ++at)
    glimpse.colours[at] = miniature.bytes()[at / 3 * 4 + at % 3];
  return glimpse;
}

bool hasSeenEnough(std::vector<float> merits) {
  merits.resize(std::max<std::size_t>(2, merits.size()));
  std::ranges::sort(merits, std::greater());
  return merits[0] >= kAmpleMerit || merits[1] >= std::max(kFairMerit, kLikeMerit * merits[0]);
}

std::vector<int> scenesAmong(std::span<const Glimpse> glimpses) {
  if (glimpses.empty()) return {};
  std::vector<int> byMerit(glimpses.size() - 1);
  std::iota(byMerit.begin(), byMerit.end(), 1);
  std::ranges::stable_sort(byMerit, std::greater(), [&](int at) { return glimpses[at].merit; });

  std::vector<int> kept{0};
  const auto fromNearest = [&](int frame, auto before) {
    float least = 2;
    for (auto other = kept.begin(); other != before; ++other)
      least = std::min(least, differenceOf(glimpses[frame], glimpses[*other]));
    return least;
  };
  for (const int frame : byMerit) {
    if (glimpses[frame].merit >= kLeastSceneMerit && fromNearest(frame, kept.end()) >= kSceneDifference)
      kept.push_back(frame);
  }
  // Of the two that are most alike, the worse goes.
  while (kept.size() > 1 + kMostScenes) {
    auto spare = kept.begin() + 1;
    for (auto each = spare; each != kept.end(); ++each) {
      if (fromNearest(*each, each) < fromNearest(*spare, spare)) spare = each;
    }
    kept.erase(spare);
  }
  kept.erase(kept.begin());
  std::ranges::sort(kept);
  return kept;
}

}  // namespace huetrail
