// What reading a video needs besides a photo's module: its frames as pictures, and the choice among them.
#include "core/video/choice.hpp"
#include "core/video/planes.hpp"
#include "wasm/typed_arrays.hpp"

namespace huetrail {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(JsLooks);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsGlimpse);

/// Empty if the layout does not fit the bytes.
Bytes pixelsOfFrame(const Bytes& bytes, const FrameLayout& layout, int orientation, Size size) {
  try {
    const Picture picture = pictureOfFrame(readRecords<std::uint8_t>(bytes), layout, orientation, size);
    return toBytes<std::uint8_t>(picture.bytes());
  } catch (const ImageError&) {
    return toBytes<std::uint8_t>({});
  }
}

JsLooks toJs(const Looks& looks) {
  return JsLooks(object({{"times", val::array(looks.times)}, {"slack", val(looks.slack)}}));
}

JsLooks forPoster(double seconds) { return toJs(posterLooks(seconds)); }
JsLooks forScenes(double seconds) { return toJs(sceneLooks(seconds)); }

JsGlimpse glimpseOfPixels(const Bytes& pixels, Size size) {
  const Picture picture(size, Channels::kOpaque);
  val(emscripten::typed_memory_view(picture.bytes().size(), picture.bytes().data()))
      .call<void>("set", pixels);
  const Glimpse glimpse = glimpseOf(picture);
  return JsGlimpse(object({{"merit", val(glimpse.merit)}, {"bytes", toBytes<Glimpse>({&glimpse, 1})}}));
}

Indices scenes(const Bytes& glimpses) {
  const std::vector<int> places = scenesAmong(readRecords<Glimpse>(glimpses));
  return toIndices({places.begin(), places.end()});
}

}  // namespace

EMSCRIPTEN_BINDINGS(video) {
  using namespace emscripten;
  registerTypedArrays();
  register_type<JsLooks>("{ times: number[], slack: number }");
  register_type<JsGlimpse>("{ merit: number, bytes: Uint8Array<ArrayBuffer> }");
  value_object<Size>("Size").field("width", &Size::width).field("height", &Size::height);
  value_object<ColourSpace>("ColourSpace")
      .field("primaries", &ColourSpace::primaries)
      .field("transfer", &ColourSpace::transfer);
  value_object<Plane>("Plane")
      .field("size", &Plane::size)
      .field("offset", &Plane::offset)
      .field("stride", &Plane::stride)
      .field("step", &Plane::step);
  value_array<std::array<Plane, 3>>("Planes")
      .element(emscripten::index<0>())
      .element(emscripten::index<1>())
      .element(emscripten::index<2>());
  value_object<FrameLayout>("FrameLayout")
      .field("planes", &FrameLayout::planes)
      .field("bits", &FrameLayout::bits)
      .field("matrix", &FrameLayout::matrix)
      .field("isFullRange", &FrameLayout::isFullRange)
      .field("space", &FrameLayout::space);
  constant("ampleMerit", kAmpleMerit);
  function("pixelsOfFrame(bytes, layout, orientation, size)", &pixelsOfFrame);
  function("posterLooks(seconds)", &forPoster);
  function("sceneLooks(seconds)", &forScenes);
  function("glimpseOf(pixels, size)", &glimpseOfPixels);
  function("scenesAmong(glimpses)", &scenes);
}

}  // namespace huetrail
