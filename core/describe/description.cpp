#include "core/describe/description.hpp"

#include "core/describe/partition.hpp"
#include "core/describe/shape.hpp"
#include "core/describe/signature.hpp"
#include "core/describe/zone_colours.hpp"

namespace huetrail {

Description describe(const Sample& sample, int width, int height) {
  Description description{.memberships = {}, .signature = signatureOf(sample)};
  const auto store = [&](Label first, const auto& degrees) {
    for (const float degree : degrees) description.memberships[first++] = toMembership(degree);
  };
  store(0, zoneColours(sample));
  store(kFirstAreaLabel, shapeDegrees(width, height));
  return description;
}

}  // namespace huetrail
