// A signature holds the lowest cosine frequencies of a photo's 8x8 CIELAB miniature. The basis is
// orthonormal, so the distance between two signatures follows that between the miniatures.
#pragma once

#include "core/describe/description.hpp"

namespace huetrail {

enum Channel : std::uint8_t { kLightness, kGreenRed, kBlueYellow };

struct Frequency {
  Channel channel;
  int across;
  int down;
};

/// One unit of a signature, in CIELAB units of the 192-number miniature.
inline constexpr float kSignatureStep = 5;

/// What each number of a signature measures, coarsest first. Lightness varies most, so it gets most.
inline constexpr std::array<Frequency, kSignatureLength> kFrequencies = [] {
  constexpr std::array kHighestOrder{7, 4, 4};
  std::array<Frequency, kSignatureLength> frequencies{};
  std::size_t next = 0;
  for (int order = 0; next < kSignatureLength; ++order) {
    for (const Channel channel : {kLightness, kGreenRed, kBlueYellow}) {
      for (int across = 0; across <= order && order <= kHighestOrder[channel] && next < kSignatureLength;
           ++across) {
        frequencies[next++] = {channel, across, order - across};
      }
    }
  }
  return frequencies;
}();

/// Transparent pixels count as mid-grey, which is no colour on the signature's scale.
Signature signatureOf(const Sample& sample);

/// The photo's mean colour as CIELAB L, a and b.
std::array<float, 3> meanColour(const Signature& signature);

}  // namespace huetrail
