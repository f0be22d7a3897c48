#include "core/rank/bar.hpp"

#include <cmath>

namespace huetrail {
namespace {

/// In a library without what a sentence says, some photo often still comes nearly this close to it.
constexpr float kTellingCosine = 0.078F;
/// Once a photo reaches that, those within this of the best are close too, down to the next.
constexpr float kCosineMargin = 0.045F;
constexpr float kLeastCosine = 0.065F;
/// A word such as "grass" says too little of any photo to come that close. It has this bar, raised by half of
/// what the average photo gets, if so large a share passes that chance can't explain it.
constexpr float kWordCosine = 0.042F;
constexpr float kCommonShare = 0.03F;
constexpr float kFewestCommon = 5;

}  // namespace

float barFor(std::span<const float> cosines, const PhotoSet& library, bool isWord) {
  float best = 0;
  double sum = 0;
  std::size_t count = 0;
  library.forEach([&](PhotoIndex photo) {
    if (std::isnan(cosines[photo])) return;
    best = std::max(best, cosines[photo]);
    sum += cosines[photo];
    ++count;
  });
  const float bar = best < kTellingCosine ? kTellingCosine : std::max(kLeastCosine, best - kCosineMargin);
  if (!isWord || count == 0) return bar;
  const auto low = static_cast<float>(kWordCosine + sum / count / 2);
  std::size_t passing = 0;
  library.forEach([&](PhotoIndex photo) { passing += cosines[photo] >= low ? 1 : 0; });
  return passing >= std::max(kFewestCommon, kCommonShare * count) ? std::min(bar, low) : bar;
}

}  // namespace huetrail
