#include "core/model/patches.hpp"

#include "core/model/squash.hpp"

namespace huetrail::model {

PatchEmbedding::PatchEmbedding(Weights& weights, const std::string& prefix, int patchSide, int width)
    : patchSide_(patchSide), layer_(weights.fineLinear(prefix, 3 * patchSide * patchSide, width)) {}

void PatchEmbedding::addTo(const Picture& picture, int across, Tokens& tokens) const {
  const int side = across * patchSide_;
  const int area = patchSide_ * patchSide_;
  const std::vector<Rgb> pixels = squash(picture, side);
  // A patch is its red, then its green, then its blue. The model has black as -1 and white as 1.
  Tokens patches(tokens.count(), 3 * area);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const int token = y / patchSide_ * across + x / patchSide_;
      const int within = y % patchSide_ * patchSide_ + x % patchSide_;
      const Rgb value = (pixels[y * side + x] / 127.5F - 1) * float{kFineInputLimit};
      for (int colour = 0; colour < 3; ++colour) patches.set(token, colour * area + within, value[colour]);
    }
  }
  std::vector<Ints> pairs(patches.width() / 2);
  std::vector<Ints> sums(tokens.width());
  for (int group = 0; group < tokens.groups(); ++group) {
    const auto inputs = patches.group(group);
    for (std::size_t step = 0; step < pairs.size(); ++step)
      pairs[step] = pairOf(inputs[2 * step], inputs[2 * step + 1]);
    multiplyPairs(layer_.weights.data(), pairs, sums);
    const auto outputs = tokens.group(group);
    for (int row = 0; row < tokens.width(); ++row)
      outputs[row] += toFloats(sums[row]) * layer_.scales[row] + layer_.biases[row];
  }
}

}  // namespace huetrail::model
