// The loop that every kernel shares. Its eight vectors of sums and three of operands stay in registers.
#pragma once

#include <array>
#include <cstring>

#include "core/model/kernels.hpp"

namespace huetrail::model {

/// Four lanes: what one WebAssembly instruction works on.
using Half = std::int32_t __attribute__((vector_size(16)));
using Tile = std::array<Half, 2 * kTileRows>;

/// Stops the compiler from putting off the sums to the end of an unrolled loop, for which registers are too
/// few.
[[gnu::always_inline]] inline void settle([[maybe_unused]] Half& sum) {
#ifdef __wasm_simd128__
  asm volatile("" : "+r"(sum));
#endif
}

/// `add(sums, tokens, row)` gives the sums after one more step.
template <int kSteps, typename Add>
[[gnu::always_inline]] inline void addSteps(Tile& tile, const std::int32_t* rows, const Ints* tokens,
                                            Add add) {
#pragma GCC unroll 32
  for (int step = 0; step < kSteps; ++step) {
    const Half first = reinterpret_cast<const Half*>(tokens)[2 * step];
    const Half second = reinterpret_cast<const Half*>(tokens)[2 * step + 1];
#pragma GCC unroll 4
    for (int row = 0; row < kTileRows; ++row) {
      const Half repeated = Half{} + rows[step * kTileRows + row];
      settle(tile[2 * row] = add(tile[2 * row], first, repeated));
      settle(tile[2 * row + 1] = add(tile[2 * row + 1], second, repeated));
    }
  }
}

inline Tile tileOf(const Ints& start) {
  const auto* halves = reinterpret_cast<const Half*>(&start);
  return {halves[0], halves[1], halves[0], halves[1], halves[0], halves[1], halves[0], halves[1]};
}

/// The count of steps is a multiple of `kUnrolledSteps`.
template <int kUnrolledSteps, typename Add>
[[gnu::always_inline]] inline void multiplyTiles(const std::int32_t* rows, std::span<const Ints> tokens,
                                                 const Ints& start, std::span<Ints> sums, Add add) {
  for (std::size_t row = 0; row < sums.size(); row += kTileRows) {
    Tile tile = tileOf(start);
    for (const Ints* step = tokens.data(); step != tokens.data() + tokens.size(); step += kUnrolledSteps) {
      addSteps<kUnrolledSteps>(tile, rows, step, add);
      rows += kUnrolledSteps * kTileRows;
    }
    std::memcpy(&sums[row], tile.data(), sizeof tile);
  }
}

}  // namespace huetrail::model
