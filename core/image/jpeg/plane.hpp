#pragma once

#include <array>
#include <vector>

#include "core/image/jpeg/header.hpp"
#include "core/image/jpeg/huffman.hpp"

namespace huetrail::jpeg {

/// The row * 8 + column of each coefficient, in the order in which they are coded.
inline constexpr auto kZigzag = [] {
  std::array<std::uint8_t, kCoefficients> order{};
  std::size_t next = 0;
  for (int diagonal = 0; diagonal < 15; ++diagonal) {
    for (int along = std::max(0, diagonal - 7); along <= std::min(7, diagonal); ++along)
      order[next++] = diagonal % 2 == 1 ? along * 8 + diagonal - along : (diagonal - along) * 8 + along;
  }
  return order;
}();

inline int divideUp(int dividend, int divisor) { return (dividend + divisor - 1) / divisor; }

/// The lowest frequencies of one component: `side` x `side` of each block, which give as many pixels.
struct Plane {
  Component component;
  int side;
  /// Blocks that hold some of the picture, and blocks that whole coding units have.
  Size visible;
  Size padded;
  /// By coded order: a coefficient's place within its block here, or -1 if it is dropped.
  std::array<std::int8_t, kCoefficients> places{};
  int lastKept = 0;
  std::vector<std::int16_t> coefficients;
  /// By place.
  std::array<float, kCoefficients> quantisers{};
  /// For each block of a progressive file: which coefficients are not zero, the dropped ones too.
  std::vector<std::uint64_t> nonZero;
  /// Which coefficients some scan has begun, and which it has given down to their last bit.
  std::uint64_t begun = 0;
  std::uint64_t finished = 0;

  Plane(Component component, int side, Size visible, Size padded)
      : component(component),
        side(side),
        visible(visible),
        padded(padded),
        coefficients(padded.area() * side * side) {
    for (int index = 0; index < kCoefficients; ++index) {
      const auto [row, column] = std::div(kZigzag[index], 8);
      places[index] = static_cast<std::int8_t>(row < side && column < side ? row * side + column : -1);
      if (places[index] >= 0) lastKept = index;
    }
  }
};

/// All that is read of a picture.
struct Planes {
  std::vector<Plane> planes;
  /// A coding unit's size in blocks, and the picture's in coding units.
  Size unit;
  Size units;
};

/// Turns coefficients into the picture at `eighths` / 8 of its size.
Picture pixelsOf(const Planes& planes, const Header& header, int eighths);

}  // namespace huetrail::jpeg
