#pragma once

#include "core/lab/named_context.hpp"
#include "core/lattice/whole_lattice.hpp"

namespace huetrail {

/// The Hasse diagram for Graphviz, with the usual reduced labelling: a label stands, in brackets, on the
/// highest node that has it, and an object on the node whose reduced content it is in.
std::string writeDot(const WholeLattice& lattice, const NamedContext& named);

}  // namespace huetrail
