#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/lattice/context.hpp"

namespace huetrail {

/// A key as it is stored: label i is bit i % 8 of byte i / 8.
using PackedKey = std::array<std::uint8_t, (kLookLabelCount + 7) / 8>;

inline PackedKey pack(std::span<const Label> key) {
  PackedKey packed{};
  for (const Label label : key) packed.at(label / 8) |= 1U << (label % 8);
  return packed;
}

inline Labels unpack(const PackedKey& packed) {
  Labels labels;
  labels.reserve(16);
  for (Label byte = 0; byte < packed.size(); ++byte) {
    for (unsigned bits = packed[byte]; bits != 0; bits &= bits - 1) {
      const Label label = byte * 8 + std::countr_zero(bits);
      if (label < kLookLabelCount) labels.push_back(label);
    }
  }
  return labels;
}

}  // namespace huetrail
