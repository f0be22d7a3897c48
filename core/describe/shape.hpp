#pragma once

#include <array>

#include "core/describe/vocabulary.hpp"

namespace huetrail {

/// Degrees of the area, orientation and elongation labels (Eq. 3 to 8), in the vocabulary's order.
std::array<float, kLookLabelCount - kFirstAreaLabel> shapeDegrees(int width, int height);

}  // namespace huetrail
