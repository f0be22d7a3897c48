// Works out a photo's traits from its thumbnail.
#include "core/likeness/traits.hpp"

#include "core/image/stb.hpp"
#include "wasm/main_colours.hpp"
#include "wasm/typed_arrays.hpp"

namespace huetrail {
namespace {

constexpr Size kLargestThumbnail{512, 512};

/// None if the thumbnail is damaged.
std::vector<Traits> read(const Bytes& thumbnail) {
  const auto file = readRecords<std::uint8_t>(thumbnail);
  try {
    if (const auto picture = decodeWithStb(file, kLargestThumbnail)) return {traitsOf(*picture)};
    return {};
  } catch (const ImageError&) {
    return {};
  }
}

Bytes traitsOfThumbnail(const Bytes& thumbnail) { return toBytes<Traits>(read(thumbnail)); }

PhotoColours coloursOfThumbnail(const Bytes& thumbnail) {
  const auto traits = read(thumbnail);
  return toPhotoColours(traits.empty() ? Swatches() : traits[0].swatches);
}

}  // namespace

EMSCRIPTEN_BINDINGS(traits) {
  registerTypedArrays();
  registerPhotoColours();
  emscripten::function("traitsOf(thumbnail)", &traitsOfThumbnail);
  emscripten::function("mainColoursOf(thumbnail)", &coloursOfThumbnail);
}

}  // namespace huetrail
