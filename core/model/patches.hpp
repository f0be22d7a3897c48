// The first layer for pictures, in 16 bits: rounding errors here would pass for texture in a clear sky.
#pragma once

#include "core/image/picture.hpp"
#include "core/model/weights.hpp"

namespace huetrail::model {

class PatchEmbedding {
 public:
  PatchEmbedding(Weights& weights, const std::string& prefix, int patchSide, int width);

  /// Adds to each token what the layer makes of its patch, of a picture squashed to `across` patches a side.
  void addTo(const Picture& picture, int across, Tokens& tokens) const;

 private:
  int patchSide_;
  FineLinear layer_;
};

}  // namespace huetrail::model
