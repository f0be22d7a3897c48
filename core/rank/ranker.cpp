// What the ranker holds, and what each part of a trail says of each photo. belief.cpp joins the parts.
#include "core/rank/ranker.hpp"

#include <cmath>
#include <limits>

namespace huetrail {
namespace {

constexpr float kUnknown = std::numeric_limits<float>::quiet_NaN();
/// In a library without what a sentence says, some photo often still comes nearly this close to it.
constexpr float kTellingCosine = 0.078F;
/// Once a photo reaches that, those within this of the best are close too, down to the next.
constexpr float kCosineMargin = 0.045F;
constexpr float kLeastCosine = 0.065F;

}  // namespace

void Ranker::follow() {
  if (era_ != catalogue_->era()) *this = Ranker(*catalogue_);
  const bool isRedescribed = redescriptions_ != catalogue_->redescriptions();
  if (isRedescribed) {
    colourMixes_.clear();
    fits_.clear();
    agreements_.clear();
  }
  if (isRedescribed || vectorEra_ != vectors_.era()) {
    evidence_.clear();
    cosines_.clear();
    nearness_.clear();
  }
  redescriptions_ = catalogue_->redescriptions();
  vectorEra_ = vectors_.era();

  const Stamp stamp{catalogue_->revision(), vectorEra_, vectors_.changes().size(), swatchChanges_.size()};
  if (stamp == stamp_) return;
  stamp_ = stamp;
  trail_.reset();
  narrowings_.clear();
}

void Ranker::setTraits(PhotoIndex photo, const Traits& traits, const Shot& shot) {
  follow();
  if (photo >= swatches_.size()) swatches_.resize(photo + 1);
  swatches_[photo] = traits.swatches;
  withSwatches_.insert(photo);
  swatchChanges_.push_back(photo);
  stacks_.add(photo, {traits.fingerprint, catalogue_->description(photo).signature, shot});
}

void Ranker::setShot(PhotoIndex photo, const Shot& shot) {
  follow();
  stacks_.amend(photo, shot);
}

void Ranker::chooseStacks(PhotoSet apart, Photos keepers) {
  follow();
  stacks_.choose(std::move(apart), std::move(keepers));
}

Vectors& Ranker::vectors() {
  follow();
  return vectors_;
}

const Stacks& Ranker::stacks() {
  follow();
  stacks_.settle(catalogue_->context().photos());
  return stacks_;
}

Swatches Ranker::swatches(PhotoIndex photo) {
  if (era_ == catalogue_->era() && withSwatches_.contains(photo)) return swatches_[photo];
  return swatchesOf(catalogue_->description(photo).memberships);
}

const std::vector<Evidence>& Ranker::evidence(const Choice& choice) {
  while (colourMixes_.size() < rowCount())
    colourMixes_.push_back(colourMixOf(catalogue_->description(colourMixes_.size()).memberships));
  PhotoSet tiles(choice.shown);
  if (choice.picked) tiles.insert(*choice.picked);
  return evidence_.of(
      choice, rowCount(), vectors_.changes(),
      [&] { return ChoiceJudge(choice, *catalogue_, vectors_, colourMixes_); }, tiles);
}

const std::vector<Ranker::Nearness>& Ranker::nearness(const Example& example) {
  return nearness_.of(example, rowCount(), vectors_.changes(), [&] {
    return [this, look = lookOf(example.signature), probe = Vectors::Probe(example.meaning),
            isUnderstood = vectors_.understands(example.meaning)](PhotoIndex photo) {
      return Nearness{
          squaredDistance(lookOf(catalogue_->description(photo).signature), look),
          isUnderstood && vectors_.read().contains(photo) ? vectors_.cosine(photo, probe) : kUnknown};
    };
  });
}

const std::vector<Fit>& Ranker::fits(const Palette& palette) {
  return fits_.of(palette, rowCount(), swatchChanges_, [&] {
    return [this, judge = PaletteJudge(palette)](PhotoIndex photo) { return judge.fitOf(swatches(photo)); };
  });
}

const std::vector<float>& Ranker::agreements(const Painting& painting) {
  return agreements_.of(painting, rowCount(), {}, [&] {
    return [&](PhotoIndex photo) {
      return std::log(agreement(catalogue_->description(photo).memberships, painting));
    };
  });
}

Ranker::Reading Ranker::reading(const Meaning& sentence) {
  const auto& cosines = cosines_.of(sentence, rowCount(), vectors_.changes(), [&] {
    return [this, probe = Vectors::Probe(sentence),
            isUnderstood = vectors_.understands(sentence)](PhotoIndex photo) {
      return isUnderstood && vectors_.read().contains(photo) ? vectors_.cosine(photo, probe) : kUnknown;
    };
  });
  float best = 0;
  catalogue_->visible().forEach([&](PhotoIndex photo) { best = std::fmax(best, cosines[photo]); });
  const float bar = best < kTellingCosine ? kTellingCosine : std::max(kLeastCosine, best - kCosineMargin);
  return {&cosines, bar};
}

}  // namespace huetrail
