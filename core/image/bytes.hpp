#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace huetrail {

/// Part of a file that cannot be read out of bounds: beyond its end lie zeros and empty views.
class ByteView {
 public:
  /// Wide enough that adding a file's own 32-bit offsets and lengths never wraps, in WASM either.
  using Offset = std::uint64_t;
  static constexpr Offset kNowhere = Offset{1} << 62;

  ByteView() = default;
  ByteView(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}
  ByteView(const std::vector<std::uint8_t>& bytes) : bytes_(bytes) {}

  const std::uint8_t* begin() const { return bytes_.data(); }
  const std::uint8_t* end() const { return begin() + size(); }
  std::size_t size() const { return bytes_.size(); }
  bool empty() const { return bytes_.empty(); }
  std::string_view text() const { return {reinterpret_cast<const char*>(begin()), size()}; }

  std::uint8_t operator[](Offset at) const { return at < size() ? bytes_[at] : 0; }

  ByteView from(Offset at, Offset length = kNowhere) const {
    at = std::min<Offset>(at, size());
    return bytes_.subspan(at, std::min(length, size() - at));
  }

  std::uint32_t bigEndian(Offset at, int length) const {
    std::uint32_t value = 0;
    for (int i = 0; i < length; ++i) value = value << 8 | (*this)[at + i];
    return value;
  }

  std::uint32_t littleEndian(Offset at, int length) const {
    std::uint32_t value = 0;
    for (int i = length; i-- > 0;) value = value << 8 | (*this)[at + i];
    return value;
  }

  bool has(std::string_view mark, Offset at = 0) const { return from(at).text().starts_with(mark); }

  Offset find(std::string_view mark, Offset start = 0) const {
    const std::size_t found = from(start).text().find(mark);
    return found == std::string_view::npos ? kNowhere : start + found;
  }

 private:
  std::span<const std::uint8_t> bytes_;
};

}  // namespace huetrail
