#include "core/navigate/belief.hpp"

#include <cmath>

#include "core/navigate/look.hpp"

namespace huetrail {
namespace {

/// Older choices only keep their tiles back, which bounds the time and memory of a long trail.
constexpr std::size_t kWeighedChoices = 12;
constexpr std::size_t kRememberedChoices = kWeighedChoices + 4;
/// The odds that a user goes by colours rather than by layout, before any pick.
constexpr float kColoursOdds = 0.45F;
/// A photo on screen is overlooked about one time in e^4.
constexpr float kSeenPenalty = 4;
/// "None of these" is taken at its word: they come back only after all the others.
constexpr float kRefusedPenalty = 200;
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

const Evidence& Believer::evidence(const Choice& choice) {
  const auto known = std::find_if(remembered_.begin(), remembered_.end(),
                                  [&](const auto& entry) { return entry.first == choice; });
  if (known != remembered_.end()) {
    remembered_.splice(remembered_.begin(), remembered_, known);
  } else {
    if (remembered_.size() == kRememberedChoices) remembered_.pop_back();
    remembered_.emplace_front(choice, Evidence());
  }
  while (colourMixes_.size() < catalogue_->context().rowCount())
    colourMixes_.push_back(colourMixOf(catalogue_->description(colourMixes_.size()).memberships));
  weigh(choice, *catalogue_, colourMixes_, remembered_.front().second);
  return remembered_.front().second;
}

Belief Believer::fromChoices(std::span<const Choice> choices) {
  Belief belief(catalogue_->context().rowCount());
  if (choices.empty()) return belief;
  Evidence total(belief.size(), {1, kColoursOdds});
  for (const Choice& choice : choices.last(std::min(choices.size(), kWeighedChoices))) {
    std::ranges::transform(total, evidence(choice), total.begin(), [](Likelihood a, Likelihood b) {
      return Likelihood{a.byLayout * b.byLayout, a.byColours * b.byColours};
    });
  }
  // People keep to their way of picking, so each photo counts by the way that best explains the whole trail.
  std::ranges::transform(total, belief.begin(),
                         [](Likelihood each) { return std::log(std::max(each.byLayout, each.byColours)); });
  for (const auto& [picked, shown] : choices) {
    for (const PhotoIndex photo : shown) belief[photo] -= picked ? kSeenPenalty : kRefusedPenalty;
  }
  return belief;
}

const Belief& Believer::belief(const Trail& trail) {
  if (era_ != catalogue_->era()) *this = Believer(*catalogue_);
  era_ = catalogue_->era();
  if (trail == trail_ && belief_.size() == catalogue_->context().rowCount()) return belief_;

  trail_ = trail;
  belief_ = fromChoices(trail.choices);
  if (!isBlank(trail.painting)) {
    for (PhotoIndex photo = 0; photo < belief_.size(); ++photo)
      belief_[photo] +=
          kPaintingWeight * std::log(agreement(catalogue_->description(photo).memberships, trail.painting));
  }
  if (trail.example) {
    const Look example = lookOf(*trail.example);
    for (PhotoIndex photo = 0; photo < belief_.size(); ++photo) {
      const float distance = squaredDistance(lookOf(catalogue_->description(photo).signature), example);
      belief_[photo] -= kExampleWeight * std::log(kSameLook + distance);
    }
  }
  return belief_;
}

}  // namespace huetrail
