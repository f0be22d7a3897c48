// Which photos of a large library are worth weighing one by one.
#pragma once

#include "core/catalogue/catalogue.hpp"
#include "core/rank/trail.hpp"

namespace huetrail {

/// Weighing a pick for this many takes about half a frame.
inline constexpr std::size_t kShortlistSize = 32'000;
inline constexpr std::size_t kGroupCount = 1024;
/// Fewer gists than this are too few to group, and cheap enough to weigh each.
inline constexpr std::size_t kFewestGroupedGists = 1500;

Centres centresOf(const Catalogue& catalogue, std::size_t groupCount = kGroupCount);
std::vector<Groups> groupsOf(const Catalogue& catalogue, std::size_t segment);

/// The third of the highest belief, since seekers find less with fewer: from `fewest` to four times as many.
PhotoSet shortlistOf(const PhotoSet& photos, const Belief& belief, std::size_t fewest);

}  // namespace huetrail
