// The integer matrix products in which the model spends its time. Every kernel gives the exact sums, so all
// browsers make the same vector of a picture. A kernel works on tiles of four rows by eight tokens.
#pragma once

#include <span>

#include "core/model/lanes.hpp"

namespace huetrail::model {

inline constexpr int kTileRows = 4;

/// Rows lie tile by tile, and in a tile step by step.
inline int placeInTiles(int row, int step, int steps) {
  return (row / kTileRows * steps + step) * kTileRows + row % kTileRows;
}

/// A step is a pair of 16-bit numbers, of a row or in each lane of `tokens`. Writes each row's sums.
void multiplyPairs(const std::int32_t* rows, std::span<const Ints> tokens, std::span<Ints> sums);

/// Inputs lie within this, either side of zero.
inline constexpr int kInputLimit = 127;
/// Weights are stored plus this, within 0 to 127: outside that, x86 and Arm disagree on relaxed products.
inline constexpr int kWeightOffset = 64;
/// A step is four inputs, and a run is this many steps.
inline constexpr int kRunSteps = 32;
/// The first two numbers of each step of a run, taken as a vector, are no longer than this, and nor are the
/// last two. By the Cauchy-Schwarz inequality, a run's sums of products then fit 16 bits.
inline constexpr int kWeightRunLength = 165;
inline constexpr int kInputRunLength = INT16_MAX / kWeightRunLength;

/// Multiplies a layer's inputs by one block of its rows after another. Both are laid out as for
/// `multiplyPairs`, with four bytes in the place of a pair, and the inputs group by group.
class ByteKernel {
 public:
  /// How many ways this build has. Which is quickest depends on the processor.
  static int wayCount();

  void setInputs(std::span<const Ints> inputs, int steps, int way);
  void setRows(std::span<const std::int32_t> weights);
  void multiply(int group, std::span<Ints> sums) const;

 private:
  int steps_ = 0;
  [[maybe_unused]] int way_ = 0;
  std::span<const Ints> inputs_;
  std::span<const std::int32_t> weights_;
  /// What the build's kernels work out once from the inputs, and from the rows.
  std::vector<Ints> fromInputs_;
  std::vector<std::int32_t> fromRows_;
};

}  // namespace huetrail::model
