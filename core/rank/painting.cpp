#include "core/rank/painting.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace huetrail {
namespace {

constexpr int kMatchingMembership = kFullMembership * 3 / 10;
/// What a colour counts for when it is the paint's but for being paler or darker, or for the next hue.
constexpr float kOtherTone = 0.4F;
constexpr float kNextHue = 0.25F;
/// What any other counts for at most, and the distance in sRGB over which that falls to a third.
constexpr float kKindredShare = 0.25F;
constexpr float kKindredReach = 70;
constexpr float kLeastAgreement = 0.01F;
/// An accent covers this much of a zone that is otherwise nearly all without colour.
constexpr int kLeastAccent = 2;
constexpr int kLeastNeutralRoundAccent = kFullMembership * 3 / 4;

using TermWeights = std::array<float, kTermCount>;

float kinship(std::size_t term, std::size_t other) {
  if (term == other) return 1;
  const Rgb a = typicalColour(term);
  const Rgb b = typicalColour(other);
  const float distance = std::hypot(a.red - b.red, a.green - b.green, a.blue - b.blue);
  const float byDistance = kKindredShare * std::exp(-distance / kKindredReach);
  if (term >= kBlack || other >= kBlack) return byDistance;
  const std::size_t hueSteps = (term / kTermsPerHue + kHueCount - other / kTermsPerHue) % kHueCount;
  if (hueSteps > 1 && hueSteps < kHueCount - 1) return byDistance;
  return std::max(byDistance, (hueSteps == 0 ? 1 : kNextHue) *
                                  (isVivid(term) == isVivid(other) ? 1 : kOtherTone) *
                                  (isBright(term) == isBright(other) ? 1 : kOtherTone));
}

TermWeights weightsOf(const Paint& paint) {
  TermWeights weights{};
  for (std::size_t term = 0; term < kTermCount; ++term) {
    for (std::size_t own = paint.firstTerm; own < paint.firstTerm + paint.termCount; ++own)
      weights[term] = std::max(weights[term], kinship(term, own));
  }
  return weights;
}

const TermWeights& weightsOf(std::size_t paint) {
  static const auto kWeights = [] {
    std::vector<TermWeights> weights;
    for (const Paint& each : palette()) weights.push_back(weightsOf(each));
    return weights;
  }();
  return kWeights[paint];
}

/// Whether a little of the paint is the one vivid thing in the zone, as a red coat in a grey street.
bool isAccent(const Memberships& memberships, std::size_t zone, const Paint& paint) {
  const std::uint8_t* terms = &memberships[colourLabel(zone, 0)];
  int own = 0;
  for (std::size_t term = paint.firstTerm; term < paint.firstTerm + paint.termCount; ++term)
    own += isVivid(term) ? terms[term] : 0;
  if (own < kLeastAccent || std::accumulate(terms + kBlack, terms + kTermCount, 0) < kLeastNeutralRoundAccent)
    return false;
  int vivid = 0;
  for (std::size_t term = 0; term < kBlack; ++term) vivid += isVivid(term) ? terms[term] : 0;
  return 2 * own >= vivid;
}

}  // namespace

const std::vector<Paint>& palette() {
  static const auto kPalette = [] {
    std::vector<Paint> paints;
    paints.reserve(kTermCount + kHueCount + 1);
    for (std::size_t term = 0; term < kTermCount; ++term)
      paints.push_back({termName(term), term, 1, typicalColour(term)});
    for (std::size_t hue = 0; hue < kHueCount; ++hue) {
      paints.push_back({"any-" + std::string(kHueNames[hue]), termOf(hue, false, false), kTermsPerHue,
                        typicalColour(termOf(hue, true, true))});
    }
    paints.push_back({"any-grey", kDarkGrey, 2, typicalColour(kBrightGrey)});
    return paints;
  }();
  return kPalette;
}

std::optional<std::size_t> paintNamed(const std::string& name) {
  for (std::size_t paint = 0; paint < palette().size(); ++paint) {
    if (palette()[paint].name == name) return paint;
  }
  return std::nullopt;
}

bool isBlank(const Painting& painting) { return painting == Painting{}; }

bool matches(const Memberships& memberships, std::size_t zone, std::size_t paint) {
  const std::uint8_t* first = &memberships[colourLabel(zone, palette()[paint].firstTerm)];
  return std::accumulate(first, first + palette()[paint].termCount, 0) >= kMatchingMembership ||
         isAccent(memberships, zone, palette()[paint]);
}

bool matches(const Memberships& memberships, const Painting& painting) {
  for (std::size_t zone = 0; zone < kZoneCount; ++zone) {
    if (const auto paint = painting[zone]; paint && !matches(memberships, zone, *paint)) return false;
  }
  return true;
}

float agreement(const Memberships& memberships, const Painting& painting) {
  float product = 1;
  for (std::size_t zone = 0; zone < kZoneCount; ++zone) {
    const auto paint = painting[zone];
    if (!paint) continue;
    const TermWeights& weights = weightsOf(*paint);
    const float covered =
        std::inner_product(weights.begin(), weights.end(), &memberships[colourLabel(zone, 0)], 0.0F);
    const float accent = isAccent(memberships, zone, palette()[*paint]) ? kMatchingMembership : 0;
    product *= kLeastAgreement + std::max(covered, accent) / kFullMembership;
  }
  return product;
}

}  // namespace huetrail
