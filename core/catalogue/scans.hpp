// Passes over the whole table, which spare the app from reading every photo to find a few.
#pragma once

#include "core/catalogue/catalogue.hpp"

namespace huetrail {

/// How many photos have a file in one root.
struct RootCount {
  /// The first of its files. A root is told by its id and the first folder of its paths.
  PhotoIndex photo;
  std::size_t file;
  std::size_t live = 0;
  /// With the removed ones.
  std::size_t stored = 0;
};

/// In the order of their first photos.
std::vector<RootCount> rootCounts(const Catalogue& catalogue);

/// The live photos with this text in what the core does not look into, of their own facts or a file's.
PhotoSet mentioning(const Catalogue& catalogue, std::string_view text);
/// The live photos whose facts are of an earlier version, or of none.
PhotoSet readBefore(const Catalogue& catalogue, int version);
/// The live photos with a file of one of these sizes.
PhotoSet withFileSizes(const Catalogue& catalogue, std::vector<double> sizes);
/// Those that have two files of equal bytes, outside the left-out folders.
PhotoSet withExactCopies(const Catalogue& catalogue, const PhotoSet& among);

}  // namespace huetrail
