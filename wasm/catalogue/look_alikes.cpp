#include "core/likeness/look_alikes.hpp"

#include "wasm/typed_arrays.hpp"

namespace huetrail {
namespace {

Indices pairs(const Bytes& lost, const Bytes& found, const Bytes& others) {
  return toIndices(pairLookAlikes(readRecords<Description>(lost), readRecords<Description>(found),
                                  readRecords<Description>(others)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(look_alikes) { emscripten::function("pairLookAlikes(lost, found, others)", &pairs); }

}  // namespace huetrail
