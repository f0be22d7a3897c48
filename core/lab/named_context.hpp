#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/lattice/context.hpp"

namespace huetrail {

/// A context as other tools know it: its objects have names, and none has been removed.
struct NamedContext {
  Context context;
  std::vector<std::string> objects;
  /// How its keys were chosen.
  std::string title;
};

/// A name with a space for every control character, and for whatever else some reader ends a line at.
std::string onOneLine(std::string_view name);

}  // namespace huetrail
