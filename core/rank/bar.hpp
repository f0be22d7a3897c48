// How well a photo must fit typed words to be a close match.
#pragma once

#include <span>

#include "core/lattice/photo_set.hpp"

namespace huetrail {

/// `cosines` are by photo, and NaN for one that is not read yet.
float barFor(std::span<const float> cosines, const PhotoSet& library, bool isWord);

}  // namespace huetrail
