#include "core/publish/public_description.hpp"

#include <algorithm>
#include <span>

namespace huetrail {

Description publicDescription(Description description) {
  const auto areas =
      std::span(description.memberships).subspan(kFirstAreaLabel, kFirstOrientationLabel - kFirstAreaLabel);
  const auto strongest = std::ranges::max_element(areas);
  std::ranges::fill(areas, 0);
  *strongest = kFullMembership;
  return description;
}

}  // namespace huetrail
