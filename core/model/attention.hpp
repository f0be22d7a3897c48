#pragma once

#include "core/model/lanes.hpp"

namespace huetrail::model {

/// Multi-head attention without a mask, in 16-bit integers. The keys' count and a head's width are multiples
/// of four, and a head is at most 128 wide.
void attend(const Tokens& queries, const Tokens& keys, const Tokens& values, int heads, Tokens& output);

}  // namespace huetrail::model
