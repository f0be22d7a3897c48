#pragma once

#include "core/describe/description.hpp"

namespace huetrail {

/// The description as it may be published: in one class of area, wholly. A degree between two classes gives
/// the original's pixel count to a fifth of a percent, which is enough to tell the camera's sensor.
Description publicDescription(Description description);

}  // namespace huetrail
