#include "core/subjects/labeller.hpp"

#include <map>
#include <stdexcept>

namespace huetrail {
namespace {

/// The model's own reading of a cosine as a logit.
constexpr double kLogitScale = 117.33;
constexpr double kLogitBias = -12.93;
/// The model's logit says how well a text fits, not how often it is true, which favours rare subjects.
constexpr double kCommonnessStep = 1.2;
/// How much a rival of another group counts.
constexpr double kOtherGroups = 0.04;
/// The logit of "none of these", which wins where nothing in the tree fits.
constexpr double kNoneLogit = -8;
constexpr double kLeastShare = 0.5;

float dot(const std::array<float, kVectorLength>& a, const float* b) {
  using Four = float __attribute__((vector_size(16), aligned(4)));
  Four sums{};
  for (int at = 0; at < kVectorLength; at += 4)
    sums += *reinterpret_cast<const Four*>(&a[at]) * *reinterpret_cast<const Four*>(b + at);
  return sums[0] + sums[1] + sums[2] + sums[3];
}

}  // namespace

std::vector<double> Labeller::ownOdds(const SubjectVector& photo) const {
  std::array<float, kVectorLength> unit{};
  for (int at = 0; at < kVectorLength; ++at) unit[at] = photo.scale * static_cast<float>(photo.values[at]);
  std::vector<double> odds;
  std::size_t start = 0;
  for (const Subject& subject : subjects_) {
    float best = -1;
    for (int text = 0; text < subject.textCount; ++text, start += kVectorLength) {
      if (start + kVectorLength > textVectors_.size()) throw std::length_error("A subject has no vector.");
      best = std::max(best, dot(unit, &textVectors_[start]));
    }
    odds.push_back(std::exp(kLogitScale * best + kLogitBias + kCommonnessStep * subject.commonness));
  }
  return odds;
}

std::vector<SubjectLabel> Labeller::labelsOf(const SubjectVector& photo) const {
  std::vector<double> odds = ownOdds(photo);
  std::map<int, double> ofGroup;
  double ofAll = 0;
  for (std::size_t at = 0; at < odds.size(); ++at) {
    ofGroup[subjects_[at].group] += odds[at];
    ofAll += odds[at];
  }
  std::vector<SubjectLabel> labels;
  std::vector<bool> hasNarrower(odds.size());
  for (int at = static_cast<int>(odds.size()) - 1; at >= 0; --at) {
    const Subject& subject = subjects_[at];
    const double group = ofGroup[subject.group];
    const double share = odds[at] / (group + kOtherGroups * (ofAll - group) + std::exp(kNoneLogit));
    const bool holds = subject.isShown && share >= kLeastShare;
    if (holds && !hasNarrower[at]) labels.push_back({at, static_cast<float>(share)});
    if (subject.parent < 0) continue;
    odds[subject.parent] += odds[at];
    if (holds) hasNarrower[subject.parent] = true;
  }
  std::ranges::stable_sort(labels, std::greater(), &SubjectLabel::membership);
  return labels;
}

}  // namespace huetrail
