#include "core/video/moment.hpp"

#include "core/labels/families.hpp"

namespace huetrail {
namespace {

bool hasSome(const FrameTraits& frame, const std::vector<std::string>& group) {
  return std::ranges::any_of(group, [&](const std::string& wanted) {
    return std::ranges::any_of(frame.labels, [&](const std::string& own) { return liesIn(own, wanted); });
  });
}

}  // namespace

std::optional<std::size_t> frameFor(const Sought& sought, std::span<const FrameTraits> frames) {
  std::vector<std::pair<int, float>> scores;
  for (const FrameTraits& frame : frames) {
    auto& [labels, closeness] = scores.emplace_back();
    for (const auto& group : sought.groups) labels += hasSome(frame, group) ? 1 : 0;
    for (const SubjectVector& meaning : sought.meanings)
      closeness += frame.vector && frame.vector->isSound() ? frame.vector->cosine(meaning) : -1;
  }
  if (std::ranges::adjacent_find(scores, std::not_equal_to()) == scores.end()) return std::nullopt;
  return std::ranges::max_element(scores) - scores.begin();
}

}  // namespace huetrail
