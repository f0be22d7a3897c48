#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <stdexcept>
#include <string>

namespace huetrail {

/// A fault of the file, with a message for the user.
struct ImageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct TooLarge : ImageError {
  using ImageError::ImageError;
};

[[noreturn]] inline void throwCutOff() { throw ImageError("The picture is cut off or damaged."); }

inline constexpr std::uint64_t kMaxMegapixels = 300;

struct Size {
  int width = 0;
  int height = 0;

  std::int64_t area() const { return std::int64_t{width} * height; }
  int longSide() const { return width > height ? width : height; }
  int shortSide() const { return width > height ? height : width; }
  bool operator==(const Size&) const = default;
};

/// The size that a header states, if a picture may have it.
inline Size checkedSize(std::uint32_t width, std::uint32_t height) {
  const std::uint64_t area = std::uint64_t{width} * height;
  if (area == 0) throwCutOff();
  if (area > kMaxMegapixels * 1'000'000) {
    throw TooLarge("At " + std::to_string(width) + " × " + std::to_string(height) +
                   " pixels it is over the limit of " + std::to_string(kMaxMegapixels) + " megapixels.");
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

/// What a pixel's four bytes are.
enum class Channels : std::uint8_t {
  /// Red, green, blue and 255.
  kOpaque,
  /// Red, green, blue and alpha, not premultiplied.
  kAlpha,
  /// Cyan, magenta, yellow and black ink, where 0 is none.
  kInks,
};

/// Rows of four bytes a pixel.
class Picture {
 public:
  Size size;
  Channels channels = Channels::kOpaque;
  /// How far the last column and row reach beyond the picture's edge, in eighths of a pixel.
  Size overhang;

  Picture() = default;

  /// Takes over memory from `malloc`, as stb_image returns it.
  Picture(Size size, Channels channels, void* pixels)
      : size(size), channels(channels), pixels_(static_cast<std::uint8_t*>(pixels)) {
    if (!pixels_) throw std::bad_alloc();
  }

  /// The pixels are left unset.
  Picture(Size size, Channels channels) : Picture(size, channels, std::malloc(size.area() * 4)) {}

  std::span<std::uint8_t> bytes() const { return {pixels_.get(), static_cast<std::size_t>(size.area() * 4)}; }
  std::uint8_t* row(int y) const { return pixels_.get() + std::int64_t{y} * size.width * 4; }

 private:
  struct Free {
    void operator()(void* pixels) const { std::free(pixels); }
  };
  std::unique_ptr<std::uint8_t, Free> pixels_;
};

}  // namespace huetrail
