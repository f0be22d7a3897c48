#include "core/model/encoders.hpp"

#include <cmath>

namespace huetrail::model {
namespace {

Tokens tokensOf(std::span<const float> rows, int width) {
  Tokens tokens(static_cast<int>(rows.size()) / width, width);
  for (int token = 0; token < tokens.count(); ++token) {
    for (int channel = 0; channel < width; ++channel)
      tokens.set(token, channel, rows[token * width + channel]);
  }
  return tokens;
}

std::vector<float> unitVectorOf(const Tokens& tokens, int token) {
  std::vector<float> vector(tokens.width());
  float squares = 0;
  for (int channel = 0; channel < tokens.width(); ++channel) {
    vector[channel] = tokens.at(token, channel);
    squares += vector[channel] * vector[channel];
  }
  for (float& value : vector) value /= std::sqrt(squares);
  return vector;
}

Attention poolingOf(Weights& weights, int width) {
  const auto stacked = [&](int place) {
    return weights.linear("vision_model.head.attention.in_proj_", width, width, place);
  };
  return {stacked(0), stacked(1), stacked(2),
          weights.linear("vision_model.head.attention.out_proj.", width, width)};
}

}  // namespace

PictureEncoder::PictureEncoder(Weights& weights, const Shape& shape)
    : shape_(shape),
      across_(shape.side / shape.patchSide),
      patches_(weights, "vision_model.embeddings.patch_embedding.", shape.patchSide, shape.width),
      positions_(weights.floats("vision_model.embeddings.position_embedding.weight",
                                across_ * across_ * shape.width)),
      transformer_(weights, "vision_model.", "post_layernorm", shape),
      probe_(weights.floats("vision_model.head.probe", shape.width)),
      pooling_(poolingOf(weights, shape.width)),
      head_(weights, "vision_model.head.layernorm", "vision_model.head.mlp.", shape) {}

std::vector<float> PictureEncoder::encode(const Picture& picture) {
  Tokens tokens = tokensOf(positions_, shape_.width);
  patches_.addTo(picture, across_, tokens);
  transformer_.run(tokens);
  Tokens pooled(1, shape_.width);
  transformer_.addAttention(pooling_, tokensOf(probe_, shape_.width), tokens, pooled);
  transformer_.addPerceptron(head_, pooled);
  return unitVectorOf(pooled, 0);
}

TextEncoder::TextEncoder(Weights& weights, const Shape& shape)
    : shape_(shape),
      words_(weights.table("text_model.embeddings.token_embedding.weight", shape.vocabulary, shape.width)),
      positions_(
          weights.floats("text_model.embeddings.position_embedding.weight", shape.textLength * shape.width)),
      transformer_(weights, "text_model.", "final_layer_norm", shape),
      head_(weights.linear("text_model.head.", shape.width, shape.width)) {}

std::vector<float> TextEncoder::encode(std::span<const std::uint32_t> ids) {
  const int last = shape_.textLength - 1;
  if (ids.empty()) throw std::invalid_argument("A text needs its closing token.");
  Tokens tokens = tokensOf(positions_, shape_.width);
  for (int place = 0; place <= last; ++place) {
    const std::uint32_t id = place < last && place < std::ssize(ids) ? ids[place] : ids.back();
    if (id >= words_.scales.size()) throw std::out_of_range("The model does not know a token.");
    for (int channel = 0; channel < shape_.width; ++channel) {
      const float word = words_.scales[id] * static_cast<float>(words_.values[id * shape_.width + channel]);
      tokens.set(place, channel, tokens.at(place, channel) + word);
    }
  }
  transformer_.run(tokens);
  Tokens projected(shape_.textLength, shape_.width);
  transformer_.addLinear(head_, tokens, projected);
  return unitVectorOf(projected, last);
}

}  // namespace huetrail::model
