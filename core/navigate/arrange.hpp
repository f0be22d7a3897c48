// The orders in which photos are shown. Each gives the first `limit` of one fixed order, so the start
// of a page agrees with its whole listing.
#pragma once

#include "core/navigate/belief.hpp"

namespace huetrail {

/// Likeliest first, but each shot of a burst holds back the next.
Photos likeliest(const Catalogue& catalogue, const PhotoSet& photos, const Belief& belief, std::size_t limit);

/// Whether there are more than `count` photos, without those that look all but the same as the shot.
bool hasMoreBesideBurst(const Catalogue& catalogue, const PhotoSet& photos, PhotoIndex shot,
                        std::size_t count);

/// First those that best stand for all the others, however few of them fit the screen; then in filing order.
Photos spanning(const Catalogue& catalogue, const PhotoSet& photos, std::size_t limit);

/// Undated photos come last either way.
Photos byDate(const Catalogue& catalogue, const PhotoSet& photos, bool newestFirst, std::size_t limit);

/// The photos taken just before and after a moment, in the order of taking; then ever farther ones.
Photos around(const Catalogue& catalogue, const PhotoSet& photos, std::chrono::local_seconds moment,
              std::size_t limit);

}  // namespace huetrail
