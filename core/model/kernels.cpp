// Compiled twice for browsers, with relaxed SIMD and without, and once in plain C++ for native tests.
#include "core/model/kernels.hpp"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

#include "core/model/tile.hpp"

namespace huetrail::model {
namespace {

Half addPairs(Half sum, Half a, Half b) {
#ifdef __wasm_simd128__
  return sum + wasm_i32x4_dot_i16x8(a, b);
#else
  return sum + (a << 16 >> 16) * (b << 16 >> 16) + (a >> 16) * (b >> 16);
#endif
}

}  // namespace

void multiplyPairs(const std::int32_t* rows, std::span<const Ints> tokens, std::span<Ints> sums) {
  if (tokens.size() % 16 == 0) {
    multiplyTiles<16>(rows, tokens, Ints{}, sums, addPairs);
  } else {
    multiplyTiles<2>(rows, tokens, Ints{}, sums, addPairs);
  }
}

#ifdef __wasm_relaxed_simd__
namespace {

/// `kWeightOffset` in each byte.
constexpr Half kOffsets = Half{} + kWeightOffset * 0x01010101;

Half addInShorts(Half sum, Half inputs, Half weights) {
  return wasm_i16x8_add(sum, wasm_i16x8_relaxed_dot_i8x16_i7x16(inputs, weights));
}

Half addInInts(Half sum, Half inputs, Half weights) {
  return wasm_i32x4_relaxed_dot_i8x16_i7x16_add(inputs, weights, sum);
}

/// Minus what the weights' offset adds to the sums over these steps.
template <typename Add>
Ints withoutOffset(std::span<const Ints> steps, Add add) {
  Ints total{};
  auto* halves = reinterpret_cast<Half*>(&total);
  for (const Ints& step : steps) {
    for (int half = 0; half < 2; ++half)
      halves[half] = add(halves[half], wasm_i8x16_neg(reinterpret_cast<const Half*>(&step)[half]), kOffsets);
  }
  return total;
}

/// For processors with an instruction that sums four products of bytes: Arm, and x86 with VNNI.
void multiplyWhole(const std::int32_t* rows, std::span<const Ints> inputs, const Ints* start,
                   std::span<Ints> sums) {
  multiplyTiles<8>(rows, inputs, *start, sums, addInInts);
}

/// Other x86 sums pairs of products, and takes as long again to widen them, so this widens once a run.
void multiplyInRuns(const std::int32_t* rows, std::span<const Ints> inputs, const Ints* starts,
                    std::span<Ints> sums) {
  for (std::size_t row = 0; row < sums.size(); row += kTileRows) {
    // Volatile, so that they are not given registers that the run needs.
    auto* totals = reinterpret_cast<volatile Half*>(&sums[row]);
    for (int at = 0; at < 2 * kTileRows; ++at) totals[at] = Half{};
    const Ints* start = starts;
    for (const Ints* run = inputs.data(); run != inputs.data() + inputs.size(); run += kRunSteps) {
      Tile tile = tileOf(*start++);
      addSteps<kRunSteps>(tile, rows, run, addInShorts);
      rows += kRunSteps * kTileRows;
      for (int at = 0; at < 2 * kTileRows; ++at)
        totals[at] = totals[at] + wasm_i32x4_extadd_pairwise_i16x8(tile[at]);
    }
  }
}

/// Called through pointers, they are not inlined: a browser optimises a function only between its calls.
constexpr std::array kWays{multiplyInRuns, multiplyWhole};

}  // namespace

int ByteKernel::wayCount() { return kWays.size(); }

void ByteKernel::setInputs(std::span<const Ints> inputs, int steps, int way) {
  inputs_ = inputs;
  steps_ = steps;
  way_ = way;
  const bool inRuns = kWays[way] == multiplyInRuns;
  const int length = inRuns ? kRunSteps : steps;
  fromInputs_.clear();
  for (std::size_t at = 0; at < inputs.size(); at += length) {
    const auto run = inputs.subspan(at, length);
    fromInputs_.push_back(inRuns ? withoutOffset(run, addInShorts) : withoutOffset(run, addInInts));
  }
}

void ByteKernel::setRows(std::span<const std::int32_t> weights) { weights_ = weights; }

void ByteKernel::multiply(int group, std::span<Ints> sums) const {
  const std::size_t startsPerGroup = fromInputs_.size() / (inputs_.size() / steps_);
  kWays[way_](weights_.data(), inputs_.subspan(group * steps_, steps_), &fromInputs_[group * startsPerGroup],
              sums);
}

#else
namespace {

/// A step of four bytes becomes two of pairs: the even bytes, then the odd ones.
template <typename Shorts, typename Bytes>
void widen(const Bytes& bytes, std::int16_t offset, Bytes* pairs) {
  pairs[0] = Bytes((Shorts(bytes) << 8 >> 8) - offset);
  pairs[1] = Bytes((Shorts(bytes) >> 8) - offset);
}

}  // namespace

int ByteKernel::wayCount() { return 1; }

void ByteKernel::setInputs(std::span<const Ints> inputs, int steps, int /*way*/) {
  using Shorts = std::int16_t __attribute__((vector_size(sizeof(Ints))));
  steps_ = 2 * steps;
  fromInputs_.resize(2 * inputs.size());
  for (std::size_t at = 0; at < inputs.size(); ++at) widen<Shorts>(inputs[at], 0, &fromInputs_[2 * at]);
  inputs_ = fromInputs_;
}

void ByteKernel::setRows(std::span<const std::int32_t> weights) {
  using Shorts = std::int16_t __attribute__((vector_size(sizeof(Half))));
  fromRows_.resize(2 * weights.size());
  for (std::size_t at = 0; at < weights.size(); at += kTileRows) {
    Half bytes;
    std::memcpy(&bytes, &weights[at], sizeof bytes);
    std::array<Half, 2> pairs;
    widen<Shorts>(bytes, kWeightOffset, pairs.data());
    std::memcpy(&fromRows_[2 * at], pairs.data(), sizeof pairs);
  }
  weights_ = fromRows_;
}

void ByteKernel::multiply(int group, std::span<Ints> sums) const {
  multiplyPairs(weights_.data(), inputs_.subspan(group * steps_, steps_), sums);
}
#endif

}  // namespace huetrail::model
