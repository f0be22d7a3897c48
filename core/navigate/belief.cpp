#include "core/navigate/belief.hpp"

#include <cmath>
#include <utility>

#include "core/navigate/look.hpp"

namespace huetrail {
namespace {

/// Older choices only keep their tiles back, which bounds the time and memory of a long trail.
constexpr std::size_t kWeighedChoices = 12;
constexpr std::size_t kRememberedChoices = 2 * kWeighedChoices;
/// The share of picks taken to be at random, which keeps a wrong one cheap.
constexpr float kSlipRate = 0.1F;
/// A photo on screen is overlooked about one time in e^4.
constexpr float kSeenPenalty = 4;
/// "None of these" is taken at its word: they come back only after all the others.
constexpr float kRefusedPenalty = 60;
/// A tile this near the photo in mind would have been picked rather than refused.
constexpr float kPickableDistance = 130;
constexpr float kRefusalSlipRate = 0.4F;
/// How much a painting and an example count, as powers of the agreement and of the nearness.
constexpr float kPaintingWeight = 2;
constexpr float kExampleWeight = 4;
constexpr float kSameLook = 30 * 30;

}  // namespace

std::optional<PhotoIndex> Trail::latestPick() const {
  const auto pick =
      std::find_if(choices.rbegin(), choices.rend(), [](const Choice& each) { return each.picked; });
  return pick == choices.rend() ? std::nullopt : pick->picked;
}

PhotoSet Trail::seen() const {
  PhotoSet seen;
  for (const Choice& choice : choices) {
    for (const PhotoIndex photo : choice.shown) seen.insert(photo);
  }
  return seen;
}

const Belief& Believer::evidence(const Choice& choice) {
  if (std::exchange(era_, catalogue_->era()) != catalogue_->era()) remembered_.clear();
  const auto known = std::find_if(remembered_.begin(), remembered_.end(),
                                  [&](const auto& entry) { return entry.first == choice; });
  if (known != remembered_.end()) {
    remembered_.splice(remembered_.begin(), remembered_, known);
  } else {
    if (remembered_.size() == kRememberedChoices) remembered_.pop_back();
    remembered_.emplace_front(choice, Belief());
  }

  const auto look = [&](PhotoIndex photo) { return lookOf(catalogue_->description(photo).signature); };
  const auto screenWithout = [&](std::optional<PhotoIndex> absent) {
    std::vector<Look> passedOver;
    for (const PhotoIndex photo : choice.shown) {
      if (photo != choice.picked && photo != absent) passedOver.push_back(look(photo));
    }
    return Screen(passedOver);
  };
  const Look picked = choice.picked ? look(*choice.picked) : Look{};
  const float slip = kSlipRate / std::max<float>(1, choice.shown.size());
  const auto likelihood = [&](const Look& inMind, const Screen& screen) {
    if (!choice.picked)
      return kRefusalSlipRate + 1 / (1 + screen.pull(inMind, kPickableDistance * kPickableDistance));
    const float distance = squaredDistance(inMind, picked);
    // The root favours photos near the pick, also among those that no other tile stood for.
    return (slip + 1 / (1 + screen.pull(inMind, distance))) / std::sqrt(distance + kMemoryBlur);
  };

  // Descriptions never change, so only photos added since the last time need weighing.
  Belief& evidence = remembered_.front().second;
  const std::size_t photoCount = catalogue_->context().rowCount();
  if (evidence.size() == photoCount) return evidence;
  evidence.reserve(photoCount);
  const Screen screen = screenWithout(std::nullopt);
  while (evidence.size() < photoCount)
    evidence.push_back(std::log(likelihood(look(evidence.size()), screen)));
  // If the photo in mind was on screen, it was overlooked, and so did not pull.
  for (const PhotoIndex photo : choice.shown)
    evidence[photo] = std::log(likelihood(look(photo), screenWithout(photo)));
  return evidence;
}

Belief Believer::belief(const Trail& trail) {
  Belief belief(catalogue_->context().rowCount());
  for (std::size_t step = 0; step < trail.choices.size(); ++step) {
    const auto& [picked, shown] = trail.choices[step];
    for (const PhotoIndex photo : shown) belief[photo] -= picked ? kSeenPenalty : kRefusedPenalty;
    if (trail.choices.size() - step > kWeighedChoices) continue;
    const Belief& more = evidence(trail.choices[step]);
    std::transform(belief.begin(), belief.end(), more.begin(), belief.begin(), std::plus());
  }
  if (!isBlank(trail.painting)) {
    for (PhotoIndex photo = 0; photo < belief.size(); ++photo)
      belief[photo] +=
          kPaintingWeight * std::log(agreement(catalogue_->description(photo).memberships, trail.painting));
  }
  if (trail.example) {
    const Look example = lookOf(*trail.example);
    for (PhotoIndex photo = 0; photo < belief.size(); ++photo) {
      const float distance = squaredDistance(lookOf(catalogue_->description(photo).signature), example);
      belief[photo] -= kExampleWeight * std::log(kSameLook + distance);
    }
  }
  return belief;
}

}  // namespace huetrail
