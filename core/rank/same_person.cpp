#include "core/rank/same_person.hpp"

#include <cmath>

namespace huetrail {
namespace {

/// The logarithm of the odds against a person being meant, before any pick.
constexpr float kDoubt = 2;
/// Looks differ by more between two photos than their odds deserve, so a person must count for more too.
constexpr float kWeight = 4;
constexpr float kMost = 24;

}  // namespace

void favourSamePerson(const Context& context, const Trail& trail, Belief& belief) {
  const auto latest = trail.latestPick();
  if (!latest) return;
  for (const Label label : context.row(*latest)) {
    if (context.familyOf(label).name != "person") continue;
    const PhotoSet& theirs = context.column(label);
    int picks = 0;
    float surprise = 0;
    for (auto choice = trail.choices.rbegin(); choice != trail.choices.rend(); ++choice) {
      const std::optional<PhotoIndex> picked = choice->picked;
      if (!picked) continue;
      if (!theirs.contains(*picked)) break;
      float alike = 1;
      for (const PhotoIndex photo : choice->shown) alike += photo != picked && theirs.contains(photo);
      surprise += std::log((choice->shown.size() + 1) / alike);
      ++picks;
    }
    if (picks < 2 || surprise <= kDoubt) continue;
    const float favour = std::min(kMost, kWeight * (surprise - kDoubt));
    theirs.forEach([&](PhotoIndex photo) { belief[photo] += favour; });
  }
}

}  // namespace huetrail
