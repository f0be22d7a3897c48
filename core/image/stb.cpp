#include "core/image/stb.hpp"

// GCC warns of stb_image's reading from callbacks, which is never used here.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

namespace {

/// stb_image lets a PNG's data grow for as long as it inflates, whatever size the picture has.
thread_local std::uint64_t growthLimit = 0;
thread_local bool grewTooFar = false;

void* grow(void* memory, std::size_t length) {
  grewTooFar = length > growthLimit;
  return grewTooFar ? nullptr : std::realloc(memory, length);
}

}  // namespace

#define STBI_MALLOC std::malloc
#define STBI_REALLOC grow
#define STBI_FREE std::free
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_ONLY_GIF
#define STBI_ONLY_BMP
// stb_image takes its SSE2 path only on x86, though Emscripten maps SSE2 to WebAssembly's SIMD.
#ifdef __wasm_simd128__
#define STBI__X64_TARGET
#endif
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#if defined(__wasm_simd128__) && !defined(STBI_SSE2)
#error "stb_image is not on its SIMD path"
#endif

namespace huetrail {
namespace {

/// The most that a pixel takes in a PNG, with a row's filter byte.
constexpr std::uint64_t kMaxPixelLength = 9;
constexpr std::uint64_t kGrowthSlack = 1 << 20;

void append(void* file, void* data, int length) {
  auto& bytes = *static_cast<std::vector<std::uint8_t>*>(file);
  const auto* first = static_cast<const std::uint8_t*>(data);
  bytes.insert(bytes.end(), first, first + length);
}

}  // namespace

std::optional<Picture> decodeWithStb(ByteView file, Size stated) {
  // Buffers grow by doubling.
  growthLimit = 2 * (stated.area() * kMaxPixelLength + file.size()) + kGrowthSlack;
  grewTooFar = false;
  stbi_convert_iphone_png_to_rgb(1);
  stbi_set_unpremultiply_on_load(1);
  Size size;
  int stored = 0;
  stbi_uc* pixels = stbi_load_from_memory(file.begin(), static_cast<int>(file.size()), &size.width,
                                          &size.height, &stored, 4);
  if (pixels == nullptr) {
    const char* reason = stbi_failure_reason();
    if (reason != nullptr && std::string_view(reason) == "outofmem" && !grewTooFar) throw std::bad_alloc();
    return std::nullopt;
  }
  // The count of stored channels leaves out a PNG's transparent colour.
  return Picture(size, file.has("\xFF\xD8") ? Channels::kOpaque : Channels::kAlpha, pixels);
}

std::size_t inflate(ByteView stream, std::span<std::uint8_t> place) {
  const std::string_view packed = stream.text();
  return std::max(
      0, stbi_zlib_decode_buffer(reinterpret_cast<char*>(place.data()), static_cast<int>(place.size()),
                                 packed.data(), static_cast<int>(packed.size())));
}

std::vector<std::uint8_t> onePixelJpeg(int quality) {
  std::vector<std::uint8_t> file;
  const std::uint32_t black = 0;
  stbi_write_jpg_to_func(append, &file, 1, 1, 4, &black, quality);
  return file;
}

std::vector<std::uint8_t> encodePng(const Picture& picture) {
  std::vector<std::uint8_t> file;
  if (stbi_write_png_to_func(append, &file, picture.size.width, picture.size.height, 4, picture.row(0), 0) ==
      0)
    throw std::bad_alloc();
  return file;
}

}  // namespace huetrail
