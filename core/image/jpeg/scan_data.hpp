#pragma once

#include <cstring>
#include <memory>
#include <vector>

#include "core/image/bytes.hpp"

namespace huetrail::jpeg {

/// Reads bits, most significant first, from bytes that are stored last to first. A little-endian load then
/// gives them in order, which matters since WebAssembly has no instruction to swap bytes.
class BitReader {
 public:
  /// The data begins just below `top` and ends at `bottom`.
  BitReader(const std::uint8_t* top, const std::uint8_t* bottom) : next_(top - 8), bottom_(bottom) {
    refill();
  }

  /// The next 25 bits at least are there to be peeked at.
  std::uint32_t peek(int count) const { return static_cast<std::uint32_t>(bits_ >> (64 - count)); }

  /// At most 31. Fetching comes first, so that it overlaps with the look-up that gives `count`.
  void skip(unsigned count) {
    refill();
    bits_ <<= count & 63;
    held_ -= count;
  }

  /// At most 16, and may be 0.
  int take(int count) {
    const int value = static_cast<int>(bits_ >> 48 >> (16 - count));
    skip(count);
    return value;
  }

  /// The number that follows a symbol, whose first bit is 0 if it is negative.
  int takeSigned(int count) {
    const int value = take(count);
    return 2 * value >> count != 0 ? value : value + 1 - (1 << count);
  }

  void fail() { failed_ = true; }

  /// Whether a code was invalid or more bits were taken than there are. Must be asked after each coding unit.
  bool failed() const { return failed_ || (next_ + 8 - bottom_) + static_cast<int>(held_ / 8) < 0; }

 private:
  void refill() {
    std::uint64_t word = 0;
    std::memcpy(&word, next_, 8);
    bits_ |= word >> held_;
    next_ -= (63 - held_) / 8;
    held_ |= 56;
  }

  const std::uint8_t* next_;
  const std::uint8_t* bottom_;
  std::uint64_t bits_ = 0;
  unsigned held_ = 0;
  bool failed_ = false;
};

/// The entropy-coded bytes of one scan without their escapes, split at its restart markers.
class ScanData {
 public:
  /// `capacity` is the length of the longest scan.
  explicit ScanData(std::size_t capacity);

  /// Takes a scan's data off the front of `rest`, and returns it as it stands in the file.
  ByteView take(ByteView& rest);

  std::size_t intervalCount() const { return bounds_.size() - 1; }
  BitReader interval(std::size_t index) const { return {bounds_[index], bounds_[index + 1]}; }

  /// Bits are numbered from the lowest of `bytes`, and a place in the data by the count of bits below it.
  const std::uint8_t* bytes() const { return buffer_.get(); }
  bool hasNumberedBits() const { return length_ < std::size_t{1} << 28; }
  /// Where this interval begins, and so the one before it ends.
  std::uint32_t bitAt(std::size_t interval) const {
    return 8 * static_cast<std::uint32_t>(bounds_[interval] - bytes());
  }
  BitReader readerAt(std::uint32_t bit) const {
    BitReader reader(bytes() + (bit + 7) / 8, bytes());
    reader.skip(-bit % 8);
    return reader;
  }

 private:
  std::size_t length_;
  std::unique_ptr<std::uint8_t[]> buffer_;
  std::vector<const std::uint8_t*> bounds_;
};

}  // namespace huetrail::jpeg
