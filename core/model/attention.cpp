#include "core/model/attention.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/model/kernels.hpp"

namespace huetrail::model {
namespace {

/// 128 products of two such numbers fit 32 bits.
constexpr float kScoreLimit = 4095;
/// Shares add up to this, so their products with values of the same size fit too.
constexpr float kShareLimit = 32767;

/// One head's keys and values as rows for `multiplyPairs`, and room for one group of queries.
class Head {
 public:
  Head(int keyCount, int width)
      : count_(keyCount),
        width_(width),
        keys_(keyCount * width / 2),
        values_(keyCount * width / 2),
        keyScales_(keyCount),
        pairs_(std::max(keyCount, width) / 2),
        sums_(std::max(keyCount, width)),
        scores_(keyCount) {}

  void setKeys(const Tokens& keys, int firstChannel) {
    const int steps = width_ / 2;
    for (int group = 0; group < keys.groups(); ++group) {
      const Floats scale = roundToPairs(keys.group(group).subspan(firstChannel, width_));
      for (int lane = 0, key = group * kLanes; lane < kLanes && key < count_; ++lane, ++key) {
        keyScales_[key] = scale[lane];
        std::int32_t* row = &keys_[placeInTiles(key, 0, steps)];
        for (int step = 0; step < steps; ++step) row[step * kTileRows] = pairs_[step][lane];
      }
    }
  }

  void setValues(const Tokens& values, int firstChannel) {
    const int steps = count_ / 2;
    float largest = 0;
    for (int group = 0; group < values.groups(); ++group) {
      const Floats inLanes = largestOf(values.group(group).subspan(firstChannel, width_));
      for (int lane = 0; lane < std::min(kLanes, count_ - group * kLanes); ++lane)
        largest = std::max(largest, inLanes[lane]);
    }
    valueScale_ = largest / kShareLimit;
    const float factor = 1 / valueScale_;
    for (int group = 0; group < values.groups(); ++group) {
      const int firstStep = group * kLanes / 2;
      const int stepsHere = std::min(kLanes / 2, steps - firstStep);
      const Floats* channels = &values.group(group)[firstChannel];
      for (int channel = 0; channel < width_; ++channel) {
        using Shorts = std::int16_t __attribute__((vector_size(16)));
        using Pairs = std::int32_t __attribute__((vector_size(16)));
        const auto pairs =
            Pairs(__builtin_convertvector(lowBitsOfNearest(channels[channel] * factor), Shorts));
        std::int32_t* row = &values_[placeInTiles(channel, firstStep, steps)];
        for (int step = 0; step < stepsHere; ++step) row[step * kTileRows] = pairs[step];
      }
    }
  }

  void answer(std::span<const Floats> queries, std::span<Floats> output) {
    const Floats scale =
        roundToPairs(queries) * (std::numbers::log2e_v<float> / std::sqrt(static_cast<float>(width_)));
    multiplyPairs(keys_.data(), std::span(pairs_).first(width_ / 2), std::span(sums_).first(count_));
    Floats best = splat(-INFINITY);
    for (int key = 0; key < count_; ++key) {
      scores_[key] = toFloats(sums_[key]) * scale * keyScales_[key];
      best = larger(best, scores_[key]);
    }
    Floats total{};
    for (Floats& score : scores_) total += score = twoToThe(score - best);
    const Floats factor = kShareLimit / total;
    for (int key = 0; key < count_; key += 2)
      pairs_[key / 2] = pairOf(scores_[key] * factor, scores_[key + 1] * factor);
    multiplyPairs(values_.data(), std::span(pairs_).first(count_ / 2), std::span(sums_).first(width_));
    const float outputScale = valueScale_ / kShareLimit;
    for (int channel = 0; channel < width_; ++channel)
      output[channel] = toFloats(sums_[channel]) * outputScale;
  }

 private:
  /// Fills `pairs_`, and returns the scale of each lane.
  Floats roundToPairs(std::span<const Floats> channels) {
    const Floats factor = kScoreLimit / largestOf(channels);
    for (int at = 0; at < width_; at += 2)
      pairs_[at / 2] = pairOf(channels[at] * factor, channels[at + 1] * factor);
    return 1 / factor;
  }

  int count_;
  int width_;
  std::vector<std::int32_t> keys_;
  std::vector<std::int32_t> values_;
  std::vector<float> keyScales_;
  float valueScale_ = 0;
  std::vector<Ints> pairs_;
  std::vector<Ints> sums_;
  std::vector<Floats> scores_;
};

}  // namespace

void attend(const Tokens& queries, const Tokens& keys, const Tokens& values, int heads, Tokens& output) {
  const int width = queries.width() / heads;
  output.reshape(queries.count(), queries.width());
  Head head(keys.count(), width);
  for (int first = 0; first < queries.width(); first += width) {
    head.setKeys(keys, first);
    head.setValues(values, first);
    for (int group = 0; group < queries.groups(); ++group)
      head.answer(queries.group(group).subspan(first, width), output.group(group).subspan(first, width));
  }
}

}  // namespace huetrail::model
