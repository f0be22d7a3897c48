// Finds a picture again after it was saved anew, from signatures alone, where no hash or time can tell.
#pragma once

#include <span>
#include <vector>

#include "core/describe/description.hpp"

namespace huetrail {

inline constexpr std::uint32_t kNoLookAlike = ~0U;

/// For each lost picture, the index of the found one whose shades and colours lie in the same places. That
/// holds through resizing, brightening and retouching, but not through a crop. Each of the two must be
/// clearly nearer to the other than to any rival, `others` among them, since all pages of a book look alike.
std::vector<std::uint32_t> pairLookAlikes(std::span<const Description> lost,
                                          std::span<const Description> found,
                                          std::span<const Description> others);

}  // namespace huetrail
