// What videos need besides the modules of photos: their frames as pictures, and the choices among them.
#include "core/video/choice.hpp"
#include "core/video/moment.hpp"
#include "core/video/planes.hpp"
#include "wasm/typed_arrays.hpp"

namespace huetrail {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(JsLooks);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsGlimpse);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsLabelLists);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsMeanings);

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

bool isEnough(const Numbers& merits) { return hasSeenEnough(readNumbers<float>(merits)); }

Indices scenes(const Bytes& glimpses) {
  const std::vector<int> places = scenesAmong(readRecords<Glimpse>(glimpses));
  return toIndices({places.begin(), places.end()});
}

/// -1 for none. `labels` has a list for each frame, and `vectors` is the video's record.
int frameOfSought(const JsLabelLists& groups, const JsMeanings& meanings, const JsLabelLists& labels,
                  const Bytes& vectors) {
  Sought sought;
  for (const val& group : emscripten::vecFromJSArray<val>(groups))
    sought.groups.push_back(readStrings(group));
  for (const val& meaning : emscripten::vecFromJSArray<val>(meanings)) {
    const auto numbers = readNumbers<float>(meaning);
    if (numbers.size() == kVectorLength)
      sought.meanings.push_back(SubjectVector::of(std::span<const float, kVectorLength>(numbers)));
  }
  const auto ofFrames = readRecords<SubjectVector>(vectors);
  std::vector<FrameTraits> frames;
  for (const val& own : emscripten::vecFromJSArray<val>(labels)) {
    const std::size_t at = frames.size();
    frames.push_back({at < ofFrames.size() ? std::optional(ofFrames[at]) : std::nullopt, readStrings(own)});
  }
  const auto frame = frameFor(sought, frames);
  return frame ? static_cast<int>(*frame) : -1;
}

}  // namespace

EMSCRIPTEN_BINDINGS(video) {
  using namespace emscripten;
  registerTypedArrays();
  register_type<JsLooks>("{ times: number[], slack: number }");
  register_type<JsGlimpse>("{ merit: number, bytes: Uint8Array<ArrayBuffer> }");
  register_type<JsLabelLists>("string[][]");
  register_type<JsMeanings>("Float32Array[]");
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
  function("hasSeenEnough(merits)", &isEnough);
  function("pixelsOfFrame(bytes, layout, orientation, size)", &pixelsOfFrame);
  function("posterLooks(seconds)", &forPoster);
  function("sceneLooks(seconds)", &forScenes);
  function("glimpseOf(pixels, size)", &glimpseOfPixels);
  function("frameFor(groups, meanings, labels, vectors)", &frameOfSought);
  function("scenesAmong(glimpses)", &scenes);
}

}  // namespace huetrail
