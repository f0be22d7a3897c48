#include "core/model/transformer.hpp"

#include <cmath>

#include "core/model/attention.hpp"

namespace huetrail::model {
namespace {

constexpr float kNormEpsilon = 1e-6F;

void normalise(const Norm& norm, const Tokens& tokens, Tokens& output) {
  output.reshape(tokens.count(), tokens.width());
  const auto width = static_cast<float>(tokens.width());
  for (int group = 0; group < tokens.groups(); ++group) {
    const auto channels = tokens.group(group);
    Floats mean{};
    for (const Floats& channel : channels) mean += channel;
    mean /= width;
    Floats factor{};
    for (const Floats& channel : channels) factor += (channel - mean) * (channel - mean);
    for (int lane = 0; lane < kLanes; ++lane)
      factor[lane] = 1 / std::sqrt(factor[lane] / width + kNormEpsilon);
    const auto normed = output.group(group);
    for (std::size_t at = 0; at < channels.size(); ++at)
      normed[at] = (channels[at] - mean) * factor * norm.gains[at] + norm.biases[at];
  }
}

/// GELU in its tanh form, x (1 + tanh u) / 2, which is x / (1 + exp(-2u)).
void activate(std::span<Floats> values) {
  constexpr float kLinear = -2.3022082F;  // -2 sqrt(2 / pi) log2(e)
  constexpr float kCubic = kLinear * 0.044715F;
  for (Floats& x : values) x /= 1 + twoToThe(x * (kLinear + kCubic * x * x));
}

}  // namespace

Perceptron::Perceptron(Weights& weights, const std::string& normName, const std::string& prefix,
                       const Shape& shape)
    : norm(weights.norm(normName, shape.width)),
      widen(weights.linear(prefix + "fc1.", shape.width, shape.hiddenWidth)),
      narrow(weights.linear(prefix + "fc2.", shape.hiddenWidth, shape.width)) {}

Transformer::Transformer(Weights& weights, const std::string& prefix, const std::string& lastNorm,
                         const Shape& shape)
    : heads_(shape.heads) {
  for (int index = 0; index < shape.layers; ++index) {
    const std::string layer = prefix + "encoder.layers." + std::to_string(index) + ".";
    const auto projection = [&](const char* part) {
      return weights.linear(layer + "self_attn." + part + "_proj.", shape.width, shape.width);
    };
    layers_.push_back({weights.norm(layer + "layer_norm1", shape.width),
                       {projection("q"), projection("k"), projection("v"), projection("out")},
                       {weights, layer + "layer_norm2", layer + "mlp.", shape}});
  }
  lastNorm_ = weights.norm(prefix + lastNorm, shape.width);
}

void Transformer::run(Tokens& tokens) {
  for (const Layer& layer : layers_) {
    normalise(layer.norm, tokens, normed_);
    addAttention(layer.attention, normed_, normed_, tokens);
    addPerceptron(layer.perceptron, tokens);
  }
  normalise(lastNorm_, tokens, tokens);
}

void Transformer::addLinear(const Linear& layer, const Tokens& tokens, Tokens& output) {
  multiplier_.setInput(tokens);
  multiplier_.addTo(layer, output);
}

void Transformer::addPerceptron(const Perceptron& perceptron, Tokens& tokens) {
  normalise(perceptron.norm, tokens, normed_);
  multiplier_.setInput(normed_);
  multiplier_.apply(perceptron.widen, hidden_);
  for (int group = 0; group < hidden_.groups(); ++group) activate(hidden_.group(group));
  addLinear(perceptron.narrow, hidden_, tokens);
}

void Transformer::addAttention(const Attention& attention, const Tokens& askers, const Tokens& tokens,
                               Tokens& output) {
  multiplier_.setInput(tokens);
  multiplier_.apply(attention.key, keys_);
  multiplier_.apply(attention.value, values_);
  if (&askers != &tokens) multiplier_.setInput(askers);
  multiplier_.apply(attention.query, queries_);
  attend(queries_, keys_, values_, heads_, hidden_);
  addLinear(attention.output, hidden_, output);
}

}  // namespace huetrail::model
