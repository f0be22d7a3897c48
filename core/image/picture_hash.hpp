#pragma once

#include <string>

#include "core/image/metadata.hpp"

namespace huetrail {

/// MurmurHash3 (x64, 128 bits, seed 0) of the picture data joined up, in 32 hex digits. Libraries store it,
/// so neither the function nor what counts as picture data can change without a new version of facts.
std::string pictureHash(const Metadata& metadata);

}  // namespace huetrail
