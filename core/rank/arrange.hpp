// The orders in which photos are shown. Each gives the first `limit` of one fixed order, so the start
// of a page agrees with its whole listing.
#pragma once

#include "core/rank/ranker.hpp"

namespace huetrail {

/// Likeliest first, but each photo holds back those that look all but the same.
Photos likeliest(Ranker& ranker, const PhotoSet& photos, const Belief& belief, std::size_t limit);

/// First those that best stand for all the others in subject and look, however few of them fit the
/// screen; then in filing order.
Photos spanning(Ranker& ranker, const PhotoSet& photos, std::size_t limit);

/// Whether there are more than `count` photos, without those that look all but the same as the shot.
bool hasMoreBesideBurst(const Catalogue& catalogue, const PhotoSet& photos, PhotoIndex shot,
                        std::size_t count);

}  // namespace huetrail
