// The few photos that stand for a trip, a year or any page.
#pragma once

#include "core/catalogue/catalogue.hpp"

namespace huetrail {

/// Up to `count`, the best first, and one of each stack. Hearts come before all others. After them stars,
/// light and sharpness count for a photo, and against it that it is blurred, dark, a screenshot or a page, or
/// that it is like one that is chosen already, in look, subject or time.
std::vector<PhotoIndex> highlightsOf(const Catalogue& catalogue, const PhotoSet& photos, std::size_t count);

}  // namespace huetrail
