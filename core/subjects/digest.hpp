// Turns the stored subjects of a segment into labels.
#pragma once

#include "core/catalogue/stored.hpp"

namespace huetrail {

/// Both blocks hold lines of text for each photo. A found subject reads "93 subject:animal/dog". An edit is
/// "+" or "-" and a label, and what is taken off takes along all that is nested in it.
Stored subjectDigestOf(StoredView found, StoredView edits);

}  // namespace huetrail
