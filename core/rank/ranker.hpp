// How likely each photo is to be the one sought, given all that the user has said, and which photos are
// close matches. The picks are weighed by Bayes' rule, after Cox et al.'s PicHunter.
#pragma once

#include "core/rank/evidence.hpp"
#include "core/rank/memo.hpp"
#include "core/rank/palette.hpp"
#include "core/rank/shortlist.hpp"

namespace huetrail {

/// What a segment should be lent.
struct Needs {
  bool vectors = false;
  bool swatches = false;
};

class Ranker {
 public:
  /// It follows the catalogue by itself, and holds nothing that it can't work out again.
  explicit Ranker(const Catalogue& catalogue, std::size_t shortlistSize = kShortlistSize)
      : catalogue_(&catalogue), era_(catalogue.era()), shortlistSize_(shortlistSize) {}

  /// Without a loan, the segment's photos count as unread and go by their coarse colours.
  Needs needs(const Trail& trail, std::size_t segment);
  /// Works out what the trail says of a segment that has been lent, which may then be given back.
  void study(const Trail& trail, std::size_t segment);
  /// The photos from which a shortlist is taken. At first, all.
  void focusOn(const PhotoSet& photos);

  /// Valid until the next call.
  const Belief& belief(const Trail& trail);
  /// Those that agree with each sentence, the painting, the palette and some example, and were not refused.
  /// Each pick narrows them to fewer of the likeliest.
  PhotoSet closeMatches(const Trail& trail, const PhotoSet& among);
  /// Whether any photo has a vector of the same model.
  [[nodiscard]] bool understands(const Meaning& meaning) const;
  /// Those without a vector.
  [[nodiscard]] PhotoSet unread(const PhotoSet& among) const { return among - catalogue_->digests().read(); }

  [[nodiscard]] Swatches swatches(PhotoIndex photo) const;
  [[nodiscard]] const Catalogue& catalogue() const { return *catalogue_; }

 private:
  /// Older choices only keep their tiles back, which bounds the time and memory of a long trail.
  static constexpr std::size_t kWeighedChoices = 12;
  using Only = std::optional<std::size_t>;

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
  struct Narrowing {
    Trail trail;
    PhotoSet among;
    std::size_t count;
  };

  void follow();
  void forgetBeliefs();
  [[nodiscard]] bool shortlists() const;
  [[nodiscard]] std::size_t rowCount() const { return catalogue_->context().rowCount(); }
  ChoiceEvidence& evidence(const Choice& choice);
  const std::vector<Nearness>& nearness(const Example& example, Only only = {});
  const std::vector<Fit>& fits(const Palette& palette, Only only = {});
  const std::vector<float>& agreements(const Painting& painting);
  const std::vector<float>& cosines(const Meaning& sentence, Only only = {});
  Reading reading(const Meaning& sentence);
  void weighExample(const Example& example, std::vector<simd::Floats>& ways);
  void weighPicksAndExamples(const Trail& trail, Belief& belief);
  Belief workOut(const Trail& trail);
  PhotoSet agreeing(const Trail& trail, PhotoSet among);
  std::size_t closeCount(const Trail& trail, const PhotoSet& among);

  const Catalogue* catalogue_;
  std::size_t era_;
  std::size_t shortlistSize_;
  std::size_t revision_ = 0;

  /// The most recently used first.
  std::list<ChoiceEvidence> evidence_;
  Memo<Meaning, float> cosines_{*catalogue_, 6, &Digests::lacksVectors};
  Memo<Example, Nearness> nearness_{*catalogue_, 4, &Digests::lacksVectors};
  Memo<Palette, Fit> fits_{*catalogue_, 3, &Digests::lacksSwatches};
  Memo<Painting, float> agreements_{*catalogue_, 2};

  std::optional<PhotoSet> focus_;
  std::optional<Trail> trail_;
  Belief belief_;
  std::list<Narrowing> narrowings_;
};

}  // namespace huetrail
