#include "core/image/run_length_bmp.hpp"

namespace huetrail {
namespace {

using Offset = ByteView::Offset;

enum Escape : std::uint8_t { kEndOfRow, kEndOfPicture, kMove };
/// A run of two bytes has at most 255 pixels.
constexpr std::int64_t kMaxPixelsInByte = 128;
constexpr std::int64_t kFreePixels = 4'000'000;

}  // namespace

bool isRunLengthBmp(ByteView file) {
  const std::uint32_t compression = file.littleEndian(30, 4);
  return file.littleEndian(14, 4) > 12 && (compression == 1 || compression == 2);
}

Picture decodeRunLengthBmp(ByteView file, Size size) {
  if (size.area() > kFreePixels + kMaxPixelsInByte * static_cast<std::int64_t>(file.size())) throwCutOff();
  const ByteView palette = file.from(Offset{file.littleEndian(14, 4)} + 14);
  const int perByte = file[30];
  Picture picture(size, Channels::kAlpha, std::calloc(size.area(), 4));
  std::int64_t x = 0;
  int y = size.height - 1;
  // `step` is 0 for a run, which repeats one byte.
  const auto paint = [&](int count, Offset at, int step) {
    for (int index = 0; index < count && x < size.width; ++index, ++x) {
      const std::uint8_t byte = file[at + step * index / perByte];
      const int colour = perByte == 1 ? byte : index % 2 == 0 ? byte >> 4 : byte & 15;
      std::uint8_t* pixel = picture.row(y) + 4 * x;
      for (int channel = 0; channel < 3; ++channel) pixel[channel] = palette[4 * colour + 2 - channel];
      pixel[3] = 255;
    }
  };
  for (Offset at = file.littleEndian(10, 4); y >= 0; at += 2) {
    if (at + 2 > file.size()) throwCutOff();
    const std::uint8_t second = file[at + 1];
    if (file[at] != 0) {
      paint(file[at], at + 1, 0);
    } else if (second == kEndOfRow) {
      x = 0;
      --y;
    } else if (second == kEndOfPicture) {
      break;
    } else if (second == kMove) {
      at += 2;
      x += file[at];
      y -= file[at + 1];
    } else {
      paint(second, at + 2, 1);
      at += ((second + perByte - 1) / perByte + 1) / 2 * 2;
    }
  }
  return picture;
}

}  // namespace huetrail
