#pragma once

#include <vector>

#include "core/image/picture.hpp"

namespace huetrail::jpeg {

/// A baseline JPEG without metadata or alpha, at a quality from 1 to 100. stb_image_write chooses its tables
/// and sampling; the scan is coded here, four samples at a time.
std::vector<std::uint8_t> encode(const Picture& picture, int quality);

}  // namespace huetrail::jpeg
