#include "core/navigate/evidence.hpp"

#include <cmath>

#include "core/navigate/look.hpp"

namespace huetrail {
namespace {

/// The share of picks taken to be at random, which keeps a wrong one cheap.
constexpr float kSlipRate = 0.1F;
/// The share of picks that each kind of user makes in the other's way.
constexpr float kOtherWay = 0.05F;
/// A pick by colours is weighed against the average tile, not each, which overrates it by about this.
constexpr float kColoursExcess = 7;
/// A tile this near the photo in mind would have been picked rather than refused.
constexpr float kPickableDistance = 130;
constexpr float kRefusalSlipRate = 0.4F;
constexpr float kPickScale = 100;

}  // namespace

void weigh(const Choice& choice, const Catalogue& catalogue, std::span<const ColourMix> colourMixes,
           Evidence& evidence) {
  if (evidence.size() == colourMixes.size()) return;
  const auto look = [&](PhotoIndex photo) { return lookOf(catalogue.description(photo).signature); };
  const auto screenWithout = [&](std::optional<PhotoIndex> absent) {
    std::vector<Look> passedOver;
    for (const PhotoIndex photo : choice.shown) {
      if (photo != choice.picked && photo != absent) passedOver.push_back(look(photo));
    }
    return Screen(passedOver);
  };
  const auto extend = [&](const auto& likelihood) {
    evidence.reserve(colourMixes.size());
    const Screen screen = screenWithout(std::nullopt);
    while (evidence.size() < colourMixes.size()) evidence.push_back(likelihood(evidence.size(), screen));
    // If the photo in mind was on screen, it was overlooked, and so did not pull.
    for (const PhotoIndex photo : choice.shown) evidence[photo] = likelihood(photo, screenWithout(photo));
  };

  if (!choice.picked) {
    return extend([&](PhotoIndex photo, const Screen& screen) {
      const float pull = screen.pull(look(photo), kPickableDistance * kPickableDistance);
      return Likelihood{kRefusalSlipRate + 1 / (1 + pull), kRefusalSlipRate + 1 / (1 + pull)};
    });
  }

  std::vector<ColourMix> shownMixes{colourMixes[*choice.picked]};
  for (const PhotoIndex photo : choice.shown) {
    if (photo != choice.picked) shownMixes.push_back(colourMixes[photo]);
  }
  const PickByColours byColours(shownMixes[0], shownMixes);
  const Look picked = look(*choice.picked);
  const float slip = kSlipRate / shownMixes.size();
  extend([&](PhotoIndex photo, const Screen& screen) {
    const Look inMind = look(photo);
    const float distance = squaredDistance(inMind, picked);
    const float layout = 1 / (1 + screen.pull(inMind, distance));
    const float colours = byColours.likelihood(colourMixes[photo]) * (1 / kColoursExcess);
    // Favours photos near the pick, also among those that no other tile stood for.
    const float nearness = kPickScale * std::sqrt(kMemoryBlur / (distance + kMemoryBlur));
    return Likelihood{nearness * (slip + layout + kOtherWay * colours),
                      nearness * (slip + colours + kOtherWay * layout)};
  });
}

}  // namespace huetrail
