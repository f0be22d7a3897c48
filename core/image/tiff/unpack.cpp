#include "core/image/tiff/unpack.hpp"

#include <array>

namespace huetrail::tiff {

std::size_t unpackLzw(ByteView packed, std::span<std::uint8_t> place) {
  constexpr std::uint32_t kClear = 256;
  constexpr std::uint32_t kEnd = 257;
  // Each new code stands for one code's output and the byte after it, so for a stretch of what is written.
  struct Stretch {
    std::size_t at;
    std::size_t length;
  };
  std::array<Stretch, 4096> table;
  std::uint32_t next = kEnd + 1;
  std::size_t written = 0;
  for (ByteView::Offset bit = 0; written < place.size();) {
    const int width = next <= 511 ? 9 : next <= 1023 ? 10 : next <= 2047 ? 11 : 12;
    if (bit + width > ByteView::Offset{packed.size()} * 8) break;
    const std::uint32_t code = packed.bigEndian(bit / 8, 3) >> (24 - width - bit % 8) & ((1U << width) - 1);
    bit += width;
    if (code == kEnd || code >= next) break;
    if (code == kClear) {
      next = kEnd + 1;
      continue;
    }
    const std::size_t length = code < kClear ? 1 : std::min(table[code].length, place.size() - written);
    if (code < kClear) place[written] = static_cast<std::uint8_t>(code);
    for (std::size_t index = 0; code > kEnd && index < length; ++index)
      place[written + index] = place[table[code].at + index];
    if (next < table.size()) table[next++] = {written, length + 1};
    written += length;
  }
  return written;
}

std::size_t unpackRuns(ByteView packed, std::span<std::uint8_t> place) {
  std::size_t written = 0;
  for (std::size_t at = 0; at + 1 < packed.size() && written < place.size();) {
    const int count = static_cast<std::int8_t>(packed[at++]);  // NOLINT(bugprone-signed-char-misuse)
    if (count == -128) continue;
    const std::size_t length = std::min<std::size_t>(std::abs(count) + 1, place.size() - written);
    if (count >= 0 && at + length > packed.size()) break;
    for (std::size_t index = 0; index < length; ++index)
      place[written++] = packed[count < 0 ? at : at + index];
    at += count < 0 ? 1 : length;
  }
  return written;
}

}  // namespace huetrail::tiff
