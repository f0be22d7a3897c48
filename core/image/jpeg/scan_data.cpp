#include "core/image/jpeg/scan_data.hpp"

#include <bit>

#include "core/image/jpeg/header.hpp"

namespace huetrail::jpeg {
namespace {

static_assert(std::endian::native == std::endian::little);

using Sixteen = std::uint8_t __attribute__((vector_size(16)));
using Halves = std::uint64_t __attribute__((vector_size(16)));

/// Readers check for the end once a coding unit, which has at most 64 blocks of 64 codes of 4 bytes.
constexpr std::size_t kPadding = 64 * 64 * 4 + 64;
/// Skimming loads whole words, which may begin at the data's first byte.
constexpr std::size_t kOverhang = 4;

/// Copies in reverse up to the first 0xFF or `end`. It may write up to 16 bytes further.
void copyPlainBytes(const std::uint8_t*& in, const std::uint8_t* end, std::uint8_t*& out) {
  for (; end - in >= 16; in += 16, out -= 16) {
    Sixteen bytes;
    std::memcpy(&bytes, in, 16);
    const Sixteen reversed =
        __builtin_shufflevector(bytes, bytes, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    std::memcpy(out - 16, &reversed, 16);
    const auto escapes = std::bit_cast<Halves>(bytes == 0xFF);
    if ((escapes[0] | escapes[1]) == 0) continue;
    const int plain =
        (escapes[0] != 0 ? std::countr_zero(escapes[0]) : 64 + std::countr_zero(escapes[1])) / 8;
    in += plain;
    out -= plain;
    return;
  }
  while (in < end && *in != 0xFF) *--out = *in++;
}

}  // namespace

ScanData::ScanData(std::size_t capacity)
    : length_(capacity + kPadding),
      buffer_(std::make_unique_for_overwrite<std::uint8_t[]>(length_ + kOverhang)) {
  std::memset(&buffer_[length_], 0, kOverhang);
}

ByteView ScanData::take(ByteView& rest) {
  const std::uint8_t* in = rest.begin();
  const std::uint8_t* const end = rest.end();
  std::uint8_t* out = buffer_.get() + length_;
  bounds_.assign(1, out);
  for (copyPlainBytes(in, end, out); end - in >= 2; copyPlainBytes(in, end, out)) {
    const std::uint8_t next = in[1];
    if (next == 0)
      *--out = 0xFF;
    else if (next >= kFirstRestart && next <= kLastRestart)
      bounds_.push_back(out);
    else if (next != 0xFF)
      break;
    in += next == 0xFF ? 1 : 2;
  }
  // An unfinished download may be filled up with zeros, which would decode without fault.
  while (in == end && out < bounds_.back() && *out == 0) ++out;
  bounds_.push_back(out);
  std::memset(out - kPadding, 0, kPadding);
  const ByteView taken = rest.from(0, in - rest.begin());
  rest = rest.from(taken.size());
  return taken;
}

}  // namespace huetrail::jpeg
