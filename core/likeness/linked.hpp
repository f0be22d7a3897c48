// What comparing has found out about a segment's photos, as it is stored.
#pragma once

#include "core/catalogue/stored.hpp"

namespace huetrail {

/// A photo that is a copy of another, or its neighbour in a burst or a bracket.
struct Linked {
  static constexpr PhotoIndex kAlone = UINT32_MAX;

  PhotoIndex photo;
  /// Equal for all that are linked with it, however indirectly.
  PhotoIndex cluster;
  /// Equal for the members of its stack, or kAlone.
  PhotoIndex stack;
  /// From 0 for the one most worth keeping.
  std::uint32_t rank : 31;
  std::uint32_t isBurst : 1;

  bool operator==(const Linked&) const = default;
};

struct Links {
  /// By slot, of all that the comparing went by, so that a change shows. 0 for a photo that was not compared.
  std::vector<std::uint32_t> checksums;
  std::vector<Linked> linked;

  static Links from(StoredView stored) {
    const auto checksums = takeArray<std::uint32_t>(stored);
    const auto linked = takeArray<Linked>(stored);
    return {{checksums.begin(), checksums.end()}, {linked.begin(), linked.end()}};
  }
  [[nodiscard]] Stored stored() const {
    Stored stored;
    appendArray(stored, checksums);
    appendArray(stored, linked);
    return stored;
  }
};

}  // namespace huetrail
