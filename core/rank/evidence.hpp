// What one choice says of each photo: how likely the user was to make it with that photo in mind.
#pragma once

#include "core/catalogue/catalogue.hpp"
#include "core/rank/colour_mix.hpp"
#include "core/rank/look.hpp"
#include "core/rank/simd.hpp"
#include "core/rank/vectors.hpp"

namespace huetrail {

/// The ways in which people pick. Each has one of the four lanes of a SIMD vector.
enum Way : std::uint8_t { kByLayout, kByColours, kBySubject };

/// By way: the logarithm of a likelihood, in steps of kEvidenceStep.
using Evidence = std::int16_t __attribute__((vector_size(8)));
inline constexpr float kEvidenceStep = 1.0F / 1024;

/// A gist, with the photo's coarsest layout beside it, as something to compare as looks are.
Look sceneOf(const Gist& gist, const Look& look);

class ChoiceJudge {
 public:
  /// Each photo has its colour mix. All but the choice must outlive the judge.
  ChoiceJudge(const Choice& choice, const Catalogue& catalogue, const Vectors& vectors,
              std::span<const ColourMix> colourMixes);

  Evidence operator()(PhotoIndex inMind) const;

 private:
  /// The tiles that were not picked.
  struct PassedOver {
    Screen looks;
    Screen scenes;
    /// All of them, over those that have a gist.
    float sceneWeight;
  };

  [[nodiscard]] Look lookAt(PhotoIndex photo) const {
    return lookOf(catalogue_->description(photo).signature);
  }
  [[nodiscard]] PassedOver passedOver(std::optional<PhotoIndex> absent) const;
  [[nodiscard]] simd::Floats ofPick(PhotoIndex inMind, const PassedOver& others,
                                    const PickByColours& byColours) const;

  const Catalogue* catalogue_;
  const Vectors* vectors_;
  std::span<const ColourMix> colourMixes_;
  std::optional<PhotoIndex> picked_;
  Photos tiles_;
  PhotoSet isTile_;
  PassedOver others_;
  std::optional<PickByColours> byColours_;
  Look pickedLook_{};
  std::optional<Look> pickedScene_;
};

}  // namespace huetrail
