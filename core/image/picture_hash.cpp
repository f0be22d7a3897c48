#include "core/image/picture_hash.hpp"

#include <array>
#include <bit>
#include <cstring>

namespace huetrail {
namespace {

static_assert(std::endian::native == std::endian::little);

/// Austin Appleby's algorithm, which is in the public domain, taking its input in pieces.
class Murmur {
 public:
  void add(ByteView bytes) {
    const std::uint8_t* at = bytes.begin();
    const auto hold = [&] {
      held_[length_++ % kBlock] = *at++;
      if (length_ % kBlock == 0) mix(held_.data(), 1);
    };
    while (length_ % kBlock != 0 && at != bytes.end()) hold();
    const std::size_t blocks = (bytes.end() - at) / kBlock;
    mix(at, blocks);
    at += blocks * kBlock;
    length_ += blocks * kBlock;
    while (at != bytes.end()) hold();
  }

  std::string finish() {
    std::fill(held_.begin() + length_ % kBlock, held_.end(), 0);
    low_ ^= scrambledLow(held_.data()) ^ length_;
    high_ ^= scrambledHigh(held_.data()) ^ length_;
    low_ += high_;
    high_ = avalanche(high_ + low_);
    low_ = avalanche(low_) + high_;
    std::string digits;
    for (const std::uint64_t half : {low_, high_ + low_}) {
      for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[half >> shift & 15];
    }
    return digits;
  }

 private:
  static constexpr std::size_t kBlock = 16;
  static constexpr std::uint64_t kFirst = 0x87C37B91114253D5;
  static constexpr std::uint64_t kSecond = 0x4CF5AD432745937F;

  static std::uint64_t word(const std::uint8_t* at) {
    std::uint64_t value = 0;
    std::memcpy(&value, at, 8);
    return value;
  }
  static std::uint64_t scrambledLow(const std::uint8_t* block) {
    return std::rotl(word(block) * kFirst, 31) * kSecond;
  }
  static std::uint64_t scrambledHigh(const std::uint8_t* block) {
    return std::rotl(word(block + 8) * kSecond, 33) * kFirst;
  }

  static std::uint64_t avalanche(std::uint64_t value) {
    value = (value ^ value >> 33) * 0xFF51AFD7ED558CCD;
    value = (value ^ value >> 33) * 0xC4CEB9FE1A85EC53;
    return value ^ value >> 33;
  }

  void mix(const std::uint8_t* block, std::size_t count) {
    std::uint64_t low = low_;
    std::uint64_t high = high_;
    for (; count > 0; --count, block += kBlock) {
      low = (std::rotl(low ^ scrambledLow(block), 27) + high) * 5 + 0x52DCE729;
      high = (std::rotl(high ^ scrambledHigh(block), 31) + low) * 5 + 0x38495AB5;
    }
    low_ = low;
    high_ = high;
  }

  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
  std::uint64_t length_ = 0;
  std::array<std::uint8_t, kBlock> held_{};
};

}  // namespace

std::string pictureHash(const Metadata& metadata) {
  Murmur hash;
  const std::vector<std::uint32_t>& numbers = metadata.pictureNumbers;
  hash.add(std::span{reinterpret_cast<const std::uint8_t*>(numbers.data()), 4 * numbers.size()});
  for (const ByteView piece : metadata.pictureData) hash.add(piece);
  return hash.finish();
}

}  // namespace huetrail
