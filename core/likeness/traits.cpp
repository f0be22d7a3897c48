#include "core/likeness/traits.hpp"

#include <algorithm>

#include "core/image/reduce.hpp"

namespace huetrail {

Traits traitsOf(const Picture& thumbnail) {
  Sample sample;
  std::ranges::copy(reduce(thumbnail, 1, {kSampleSide, kSampleSide}).bytes(), sample.begin());
  const Swatches swatches = swatchesOf(sample);
  // On white, so that what lies under a transparent pixel does not count.
  for (std::size_t at = 0; at < sample.size(); at += 4) {
    for (std::size_t channel = at; channel < at + 3; ++channel)
      sample[channel] = 255 - (255 - sample[channel]) * sample[at + 3] / 255;
  }
  return {swatches, fingerprintOf(thumbnail, sample)};
}

}  // namespace huetrail
