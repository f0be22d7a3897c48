#pragma once

#include "core/catalogue/finder.hpp"
#include "wasm/typed_arrays.hpp"

namespace huetrail {

/// The photo table as JavaScript holds it.
struct Table {
  Catalogue catalogue;
  Finder finder{catalogue};
  /// By kind of derived data: the photos that have a record, and those of them whose record is empty.
  std::map<std::string, std::array<PhotoSet, 2>> made;
};

inline Indices toIndices(const PhotoSet& photos) { return toIndices(photos.toVector()); }

}  // namespace huetrail
