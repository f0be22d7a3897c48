// The season that a photo was taken in, which depends on its hemisphere.
#pragma once

#include "core/labels/dates.hpp"

namespace huetrail {

/// By the latitude or, where that is NaN, by the country of a town such as "Chile/Maule/Talca".
bool isSouthern(double latitude, std::string_view town);

/// As in "season:summer" and "season:summer 2019". The season at New Year is of both the years that it
/// touches.
std::vector<std::string> seasonLabelNames(const std::optional<Date>& date, bool southern);

}  // namespace huetrail
