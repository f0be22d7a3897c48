// More like on a portrait favours the same person, once the picks show that this is what the user means.
#pragma once

#include "core/lattice/context.hpp"
#include "core/rank/trail.hpp"

namespace huetrail {

/// One pick may be for the light or the coat. Two in a row of one person, among tiles that mostly showed
/// others, are not.
void favourSamePerson(const Context& context, const Trail& trail, Belief& belief);

}  // namespace huetrail
