#include "core/describe/vocabulary.hpp"

namespace huetrail {

std::string termName(std::size_t term) {
  static constexpr std::array kNeutrals{"black", "dark-grey", "bright-grey", "white"};
  if (term >= kBlack) return kNeutrals.at(term - kBlack);
  return std::string(isVivid(term) ? "vivid-" : "dull-")
      .append(isBright(term) ? "bright-" : "dark-")
      .append(kHueNames[term / kTermsPerHue]);
}

std::string lookLabelName(Label label) {
  static constexpr std::array kShapes{
      "area:tiny",       "area:small",           "area:medium",          "area:large",
      "area:huge",       "orientation:portrait", "orientation:square",   "orientation:landscape",
      "elongation:none", "elongation:standard",  "elongation:panoramic", "elongation:elongated"};
  if (label >= kColourLabelCount) return kShapes.at(label - kColourLabelCount);
  return std::string(kZoneNames[label / kTermCount]).append(":").append(termName(label % kTermCount));
}

}  // namespace huetrail
