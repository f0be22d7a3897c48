// What an import worker needs: decoding, reduction and description.
#include "core/describe/description.hpp"
#include "wasm/typed_arrays.hpp"

namespace huetrail {
namespace {

Bytes describeSample(const Bytes& sample, int width, int height) {
  const Description description = describe(readRecords<Sample>(sample).at(0), width, height);
  return toBytes<Description>({&description, 1});
}

}  // namespace

EMSCRIPTEN_BINDINGS(imaging) {
  registerTypedArrays();
  emscripten::function("describeSample(sample, width, height)", &describeSample);
}

}  // namespace huetrail
