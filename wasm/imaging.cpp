// What an import worker needs: decoding, reduction and description.
#include <emscripten/heap.h>

#include "core/describe/description.hpp"
#include "core/image/decode.hpp"
#include "core/image/exif.hpp"
#include "core/image/reduce.hpp"
#include "core/image/stb.hpp"
#include "wasm/typed_arrays.hpp"

namespace huetrail {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(JsFacts);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsExif);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsHead);

Bytes bytesOf(ByteView bytes) { return copyOut<Bytes>(bytes.begin(), bytes.size()); }

void copyIn(const Bytes& bytes, std::span<std::uint8_t> place) {
  val(emscripten::typed_memory_view(place.size(), place.data())).call<void>("set", bytes);
}

Picture pictureOf(const Bytes& pixels, Size size, Channels channels) {
  Picture picture(size, channels);
  copyIn(pixels, picture.bytes());
  return picture;
}

/// The cause for the user if `step` fails, and otherwise nothing. Exceptions lose their text in JavaScript.
template <typename Step>
std::string faultOf(Step step) {
  try {
    step();
    return {};
  } catch (const ImageError& error) {
    return error.what();
  } catch (const std::bad_alloc&) {
    return "There is not enough memory to decode it.";
  }
}

/// One file on its way from bytes to small upright pictures.
class ImageFile {
 public:
  std::string load(const Bytes& bytes) {
    return faultOf([&] {
      const auto length = bytes["length"].as<std::size_t>();
      buffer_ = std::make_unique_for_overwrite<std::uint8_t[]>(length);
      copyIn(bytes, {buffer_.get(), length});
      file_ = ByteView({buffer_.get(), length});
      facts_ = readFacts(file_);
    });
  }

  JsFacts facts() const {
    val facts = val::object();
    facts.set("format", std::string(nameOf(facts_.format)));
    facts.set("size", facts_.size);
    facts.set("orientation", facts_.orientation);
    facts.set("taken", facts_.taken);
    facts.set("camera", facts_.camera);
    facts.set("profile", bytesOf(facts_.profile));
    facts.set("space", facts_.space);
    facts.set("hasInks", facts_.hasInks);
    facts.set("exifAt", facts_.exif.empty() ? 0 : facts_.exif.begin() - file_.begin());
    facts.set("exifLength", facts_.exif.size());
    facts.set("decodesInCore", facts_.decodesInCore);
    return JsFacts(facts);
  }

  std::string decodeInCore(int leastSide) {
    return faultOf([&] { decoded_ = decode(file_, facts_.format, leastSide); });
  }

  /// Takes what another decoder made of the file.
  std::string setPixels(const Bytes& pixels, Size size, bool inks) {
    return faultOf([&] {
      decoded_ = {pictureOf(pixels, size, inks ? Channels::kInks : Channels::kAlpha), {}};
    });
  }

  Size decodedSize() const { return decoded_.picture.size; }
  bool hasInks() const { return decoded_.picture.channels == Channels::kInks; }
  Bytes bareJpeg() const { return bytesOf(decoded_.bareJpeg); }

  Bytes reduced(int orientation, Size size) const {
    return toBytes<std::uint8_t>(reduce(decoded_.picture, orientation, size).bytes());
  }

 private:
  std::unique_ptr<std::uint8_t[]> buffer_;
  ByteView file_;
  Facts facts_;
  Decoded decoded_;
};

/// What the first bytes of a file tell: its format, and whether it is over the limit.
JsHead readHead(const Bytes& bytes) {
  const auto head = readRecords<std::uint8_t>(bytes);
  val result = val::object();
  result.set("format", std::string(nameOf(formatOf(head))));
  try {
    readFacts(head);
    result.set("fault", std::string());
  } catch (const TooLarge& error) {
    result.set("fault", std::string(error.what()));
  } catch (const ImageError&) {
    // What is missing may be in the rest of the file.
    result.set("fault", std::string());
  }
  return JsHead(result);
}

std::string sizeFault(Size size) {
  return faultOf([&] { checkedSize(size.width, size.height); });
}

JsExif exifOf(const Bytes& block) {
  const auto bytes = readRecords<std::uint8_t>(block);
  const Exif exif = readExif(bytes);
  val result = val::object();
  result.set("taken", exif.taken);
  result.set("camera", exif.camera);
  return JsExif(result);
}

Bytes toSrgb(const Bytes& pixels, ColourSpace space, bool inks) {
  auto converted = readRecords<std::uint8_t>(pixels);
  inks ? convertInksToSrgb(converted) : convertToSrgb(converted, space);
  return bytesOf(converted);
}

Bytes describeSample(const Bytes& sample, int width, int height) {
  const Description description = describe(readRecords<Sample>(sample).at(0), width, height);
  return toBytes<Description>({&description, 1});
}

Bytes jpegOf(const Bytes& pixels, Size size, int quality) {
  return bytesOf(encodeJpeg(pictureOf(pixels, size, Channels::kOpaque), quality));
}

Bytes pngOf(const Bytes& pixels, Size size) {
  return bytesOf(encodePng(pictureOf(pixels, size, Channels::kAlpha)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(imaging) {
  using namespace emscripten;
  registerTypedArrays();
  register_type<JsHead>("{ format: string, fault: string }");
  register_type<JsExif>("{ taken: string, camera: string }");
  register_type<JsFacts>(
      "{ format: string, size: Size, orientation: number, taken: string, camera: string, "
      "profile: Uint8Array<ArrayBuffer>, space: ColourSpace, exifAt: number, exifLength: number, "
      "hasInks: boolean, decodesInCore: boolean }");
  value_object<Size>("Size").field("width", &Size::width).field("height", &Size::height);
  value_object<ColourSpace>("ColourSpace")
      .field("primaries", &ColourSpace::primaries)
      .field("transfer", &ColourSpace::transfer);
  class_<ImageFile>("ImageFile")
      .constructor<>()
      .function("load(bytes)", &ImageFile::load)
      .function("facts", &ImageFile::facts)
      .function("decodeInCore(leastSide)", &ImageFile::decodeInCore)
      .function("setPixels(pixels, size, inks)", &ImageFile::setPixels)
      .function("decodedSize", &ImageFile::decodedSize)
      .function("hasInks", &ImageFile::hasInks)
      .function("bareJpeg", &ImageFile::bareJpeg)
      .function("reduced(orientation, size)", &ImageFile::reduced);
  constant("sampleSide", kSampleSide);
  function("readHead(bytes)", &readHead);
  function("sizeFault(size)", &sizeFault);
  function("exifOf(block)", &exifOf);
  function("turned(size, orientation)", &turned);
  function("fitWithin(size, maxSide)", &fitWithin);
  function("isSrgb(space)", &isSrgb);
  function("toSrgb(pixels, space, inks)", &toSrgb);
  function("describeSample(sample, width, height)", &describeSample);
  function("jpegOf(pixels, size, quality)", &jpegOf);
  function("pngOf(pixels, size)", &pngOf);
  function("heapSize", &emscripten_get_heap_size);
}

}  // namespace huetrail
