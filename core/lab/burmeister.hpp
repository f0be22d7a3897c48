// Burmeister's .cxt format: "B", a title, the numbers of objects and of attributes, a blank line, the
// objects' names, the attributes' names, then a row of "X" and "." for each object.
#pragma once

#include "core/lab/named_context.hpp"

namespace huetrail {

/// Building a lattice takes memory in the square of the number of attributes.
inline constexpr std::size_t kMaxAttributes = 10'000;

/// Throws std::runtime_error with a message that starts "line N: ".
NamedContext readBurmeister(std::string_view text);

std::string writeBurmeister(const NamedContext& named);

}  // namespace huetrail
