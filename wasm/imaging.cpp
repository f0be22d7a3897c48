// What an import worker needs: decoding, reduction and description.
#include <emscripten/heap.h>

#include <array>

#include "core/describe/description.hpp"
#include "core/image/decode.hpp"
#include "core/image/jpeg/encoder.hpp"
#include "core/image/picture_hash.hpp"
#include "core/image/reduce.hpp"
#include "core/image/stb.hpp"
#include "core/image/warp.hpp"
#include "wasm/typed_arrays.hpp"

namespace huetrail {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(JsMetadata);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsBlocks);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsHead);

Bytes bytesOf(ByteView bytes) { return copyOut<Bytes>(bytes.begin(), bytes.size()); }

/// No copy, so it is good only until the module's memory next grows.
Bytes viewOf(ByteView bytes) {
  return Bytes(val(emscripten::typed_memory_view(bytes.size(), bytes.begin())));
}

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
  /// Makes room for the file, which is then written into `bytes`.
  std::string reserve(std::size_t length) {
    return faultOf([&] {
      metadata_ = {};
      buffer_ = std::make_unique_for_overwrite<std::uint8_t[]>(length);
      file_ = ByteView({buffer_.get(), length});
    });
  }

  Bytes bytes() const { return viewOf(file_); }

  std::string parse() {
    return faultOf([&] { metadata_ = readMetadata(file_); });
  }

  JsMetadata metadata() const {
    val result = val::object();
    result.set("format", std::string(nameOf(metadata_.format)));
    result.set("size", metadata_.size);
    result.set("orientation", metadata_.orientation);
    result.set("turnsItself", metadata_.turnsItself);
    result.set("profile", bytesOf(metadata_.profile));
    result.set("space", metadata_.space);
    result.set("hasInks", metadata_.hasInks);
    result.set("exifAt", metadata_.exif.empty() ? 0 : metadata_.exif.begin() - file_.begin());
    result.set("exifLength", metadata_.exif.size());
    result.set("jpegXlPreview", bytesOf(metadata_.jpegXlPreview));
    result.set("decodesInCore", metadata_.decodesInCore);
    return JsMetadata(result);
  }

  JsBlocks blocks() const {
    constexpr std::array kKinds{"tags", "xmp", "packed exif", "packed xmp"};
    val list = val::array();
    for (const auto& [kind, bytes] : metadata_.blocks) {
      val block = val::object();
      block.set("kind", val(kKinds.at(static_cast<std::size_t>(kind))));
      block.set("bytes", viewOf(bytes));
      list.call<void>("push", block);
    }
    return JsBlocks(list);
  }

  std::string hash() const { return pictureHash(metadata_); }

  std::string decodeInCore(int leastSide) {
    return faultOf([&] { decoded_ = decode(file_, metadata_, leastSide); });
  }

  /// Takes what another decoder made of the file.
  std::string setPixels(const Bytes& pixels, Size size) {
    return faultOf([&] { decoded_ = {pictureOf(pixels, size, Channels::kAlpha), {}}; });
  }

  Size decodedSize() const { return decoded_.picture.size; }
  bool hasInks() const { return decoded_.picture.channels == Channels::kInks; }
  Bytes bareJpeg() const { return bytesOf(decoded_.bareJpeg); }

  Bytes reduced(int orientation, Size size) const {
    return toBytes<std::uint8_t>(reduce(decoded_.picture, orientation, size).bytes());
  }

  Bytes part(int orientation, float left, float top, float right, float bottom, Size size) const {
    return toBytes<std::uint8_t>(
        partOf(decoded_.picture, orientation, {left, top}, {right, bottom}, size).bytes());
  }

 private:
  std::unique_ptr<std::uint8_t[]> buffer_;
  ByteView file_;
  Metadata metadata_;
  Decoded decoded_;
};

/// What the first bytes of a file tell: its format, and whether it is over the limit.
JsHead readHead(const Bytes& bytes) {
  const auto head = readRecords<std::uint8_t>(bytes);
  val result = val::object();
  result.set("format", std::string(nameOf(formatOf(head))));
  try {
    readMetadata(head);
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
  return bytesOf(jpeg::encode(pictureOf(pixels, size, Channels::kOpaque), quality));
}

Bytes pngOf(const Bytes& pixels, Size size) {
  return bytesOf(encodePng(pictureOf(pixels, size, Channels::kAlpha)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(imaging) {
  using namespace emscripten;
  registerTypedArrays();
  register_type<JsHead>("{ format: string, fault: string }");
  register_type<JsBlocks>(
      "{ kind: 'tags' | 'xmp' | 'packed exif' | 'packed xmp', bytes: Uint8Array<ArrayBuffer> }[]");
  register_type<JsMetadata>(
      "{ format: string, size: Size, orientation: number, turnsItself: boolean, "
      "profile: Uint8Array<ArrayBuffer>, space: ColourSpace, exifAt: number, exifLength: number, "
      "jpegXlPreview: Uint8Array<ArrayBuffer>, hasInks: boolean, decodesInCore: boolean }");
  value_object<Size>("Size").field("width", &Size::width).field("height", &Size::height);
  value_object<ColourSpace>("ColourSpace")
      .field("primaries", &ColourSpace::primaries)
      .field("transfer", &ColourSpace::transfer);
  class_<ImageFile>("ImageFile")
      .constructor<>()
      .function("reserve(length)", &ImageFile::reserve)
      .function("bytes", &ImageFile::bytes)
      .function("parse", &ImageFile::parse)
      .function("metadata", &ImageFile::metadata)
      .function("blocks", &ImageFile::blocks)
      .function("pictureHash", &ImageFile::hash)
      .function("decodeInCore(leastSide)", &ImageFile::decodeInCore)
      .function("setPixels(pixels, size)", &ImageFile::setPixels)
      .function("decodedSize", &ImageFile::decodedSize)
      .function("hasInks", &ImageFile::hasInks)
      .function("bareJpeg", &ImageFile::bareJpeg)
      .function("reduced(orientation, size)", &ImageFile::reduced)
      .function("part(orientation, left, top, right, bottom, size)", &ImageFile::part);
  constant("sampleSide", kSampleSide);
  function("readHead(bytes)", &readHead);
  function("sizeFault(size)", &sizeFault);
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
