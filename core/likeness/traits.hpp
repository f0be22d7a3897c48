// What is worked out from a photo's thumbnail, to search it by colour and to find its copies.
#pragma once

#include "core/likeness/fingerprint.hpp"
#include "core/likeness/swatches.hpp"

namespace huetrail {

/// Its bytes are stored as they stand, under a name that must change with their meaning.
struct Traits {
  Swatches swatches;
  Fingerprint fingerprint;
};
static_assert(sizeof(Traits) == 556);

Traits traitsOf(const Picture& thumbnail);

}  // namespace huetrail
