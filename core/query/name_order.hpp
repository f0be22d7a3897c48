// The order of a file manager, folder by folder, so that a roll of scans stays together.
#pragma once

#include "core/catalogue/catalogue.hpp"

namespace huetrail {

/// Below 0 if `a` comes first, and 0 if neither does. Numbers count by their value, and case not at all:
/// "a.jpg", "A (2).jpg", "a9.jpg", "a10.jpg".
int compareNaturally(std::string_view a, std::string_view b);

/// The first `limit`. Of a photo's files, the first that is shown and lies in one of `folders` counts, or
/// else the first that is shown.
std::vector<PhotoIndex> byName(const Catalogue& catalogue, const PhotoSet& photos, const Labels& folders,
                               std::size_t limit);

}  // namespace huetrail
