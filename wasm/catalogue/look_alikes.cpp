#include "core/likeness/look_alikes.hpp"

#include "core/likeness/likeness.hpp"
#include "wasm/typed_arrays.hpp"

namespace huetrail {
namespace {

Indices pairs(const Bytes& lost, const Bytes& found, const Bytes& others) {
  return toIndices(pairLookAlikes(readRecords<Description>(lost), readRecords<Description>(found),
                                  readRecords<Description>(others)));
}

bool lookTheSame(const Bytes& a, const Bytes& b) {
  const auto first = readRecords<Description>(a);
  const auto second = readRecords<Description>(b);
  return first.size() == 1 && second.size() == 1 && looksTheSame(first[0], second[0]);
}

}  // namespace

EMSCRIPTEN_BINDINGS(look_alikes) {
  emscripten::function("pairLookAlikes(lost, found, others)", &pairs);
  emscripten::function("looksTheSame(a, b)", &lookTheSame);
}

}  // namespace huetrail
