// How likely each photo is to be the one sought, given all that the user has said, and which photos are
// close matches. The picks are weighed by Bayes' rule, after Cox et al.'s PicHunter.
#pragma once

#include "core/likeness/stacks.hpp"
#include "core/likeness/traits.hpp"
#include "core/rank/evidence.hpp"
#include "core/rank/memo.hpp"
#include "core/rank/palette.hpp"

namespace huetrail {

class Ranker {
 public:
  /// It follows the catalogue by itself as photos are added, described again, removed and cleared.
  explicit Ranker(const Catalogue& catalogue) : catalogue_(&catalogue), era_(catalogue.era()) {}

  void setTraits(PhotoIndex photo, const Traits& traits, const Shot& shot);
  /// For a photo whose facts have changed since it got its traits.
  void setShot(PhotoIndex photo, const Shot& shot);
  void chooseStacks(PhotoSet apart, Photos keepers);
  /// To read or to set. Whoever sets vectors settles them.
  Vectors& vectors();

  /// Valid until the next call.
  const Belief& belief(const Trail& trail);
  /// Those that agree with each sentence, the painting, the palette and some example, and were not refused.
  /// Each pick narrows them to fewer of the likeliest.
  PhotoSet closeMatches(const Trail& trail, const PhotoSet& among);
  /// Whether any photo has a vector of the same model.
  bool understands(const Meaning& meaning) { return vectors().understands(meaning); }
  /// Those without a vector.
  PhotoSet unread(const PhotoSet& among) { return among - vectors().read(); }

  /// Brought up to date. Valid until the catalogue changes.
  const Stacks& stacks();
  Swatches swatches(PhotoIndex photo);
  [[nodiscard]] const Catalogue& catalogue() const { return *catalogue_; }

 private:
  /// Older choices only keep their tiles back, which bounds the time and memory of a long trail.
  static constexpr std::size_t kWeighedChoices = 12;

  /// How near a photo is to an example. The cosine is NaN where either has no vector.
  struct Nearness {
    float squaredDistance;
    float cosine;
  };
  /// A sentence's cosine with each photo, NaN for those unread, and the least of a close match.
  struct Reading {
    const std::vector<float>* cosines;
    float bar;
  };
  /// What a belief or a count was worked out from, besides its trail.
  using Stamp = std::array<std::size_t, 4>;
  struct Narrowing {
    Trail trail;
    PhotoSet among;
    std::size_t count;
  };

  void follow();
  [[nodiscard]] std::size_t rowCount() const { return catalogue_->context().rowCount(); }
  const std::vector<Evidence>& evidence(const Choice& choice);
  const std::vector<Nearness>& nearness(const Example& example);
  const std::vector<Fit>& fits(const Palette& palette);
  const std::vector<float>& agreements(const Painting& painting);
  Reading reading(const Meaning& sentence);
  void weighExample(const Example& example, std::vector<simd::Floats>& ways);
  Belief fromPicksAndExamples(const Trail& trail);
  Belief workOut(const Trail& trail);
  PhotoSet agreeing(const Trail& trail, PhotoSet among);
  std::size_t closeCount(const Trail& trail, const PhotoSet& among);

  const Catalogue* catalogue_;
  std::size_t era_;
  std::size_t redescriptions_ = 0;
  std::size_t vectorEra_ = 0;

  Vectors vectors_;
  Stacks stacks_;
  std::deque<Swatches> swatches_;
  PhotoSet withSwatches_;
  Photos swatchChanges_;
  std::vector<ColourMix> colourMixes_;

  Memo<Choice, Evidence> evidence_{kWeighedChoices + 4};
  Memo<Meaning, float> cosines_{6};
  Memo<Example, Nearness> nearness_{4};
  Memo<Palette, Fit> fits_{3};
  Memo<Painting, float> agreements_{2};

  Stamp stamp_{};
  std::optional<Trail> trail_;
  Belief belief_;
  std::list<Narrowing> narrowings_;
};

}  // namespace huetrail
