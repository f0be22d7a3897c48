#include "core/rank/trail.hpp"

namespace huetrail {

std::optional<PhotoIndex> Trail::latestPick() const {
  const auto pick =
      std::find_if(choices.rbegin(), choices.rend(), [](const Choice& each) { return each.picked; });
  return pick == choices.rend() ? std::nullopt : pick->picked;
}

bool Trail::steers() const {
  return latestPick() || !sentences.empty() || !examples.empty() || !isBlank(painting) || !palette.empty();
}

PhotoSet Trail::seen() const {
  PhotoSet seen;
  for (const Choice& choice : choices) {
    for (const PhotoIndex photo : choice.shown) seen.insert(photo);
  }
  return seen;
}

PhotoSet Trail::refused() const {
  PhotoSet refused;
  for (const auto& [picked, shown] : choices) {
    if (picked)
      refused.erase(*picked);
    else
      refused |= PhotoSet(shown);
  }
  return refused;
}

}  // namespace huetrail
