#include "core/image/jpeg/huffman.hpp"

#include "core/image/picture.hpp"

namespace huetrail::jpeg {

HuffmanTable::HuffmanTable(ByteView& rest) {
  for (int length = 1; length <= 16; ++length) {
    counts_[length] = counts_[length - 1] + rest[length - 1];
    limits_[length] = limits_[length - 1] + (rest[length - 1] << (16 - length));
  }
  symbols_ = rest.from(16, counts_[16]);
  if (limits_[16] > 1 << 16 || symbols_.size() < counts_[16]) throwCutOff();
  rest = rest.from(16 + counts_[16]);
  auto* next = shortCodes_.data();
  for (int length = 1; length <= kShortBits; ++length) {
    for (std::uint32_t code = counts_[length - 1]; code < counts_[length]; ++code)
      next = std::fill_n(next, 1 << (kShortBits - length), symbols_[code] << 8 | length);
  }
}

void HuffmanTable::prepareToSkip() {
  for (std::uint32_t bits = 0; bits < steps_.size(); ++bits) {
    unsigned taken = 0;
    unsigned passed = 0;
    // Only a code has to lie within the bits; the last one's value may go beyond.
    while (taken < kStepBits && passed < kEndsBlock) {
      const unsigned code = codeOf(bits << (16 - kStepBits + taken) & 0xFFFF);
      const auto [symbol, length] = std::pair{code >> 8, code & 0xFF};
      const unsigned advance = endsBlock(static_cast<int>(symbol)) ? 0 : (symbol >> 4) + 1;
      if (code == 0 || taken + length > kStepBits || passed + advance >= kCoefficients) break;
      taken += length + (symbol & 15);
      passed += advance == 0 ? kEndsBlock : advance;
    }
    steps_[bits] = taken == 0 ? kCoefficients << 8 : passed << 8 | taken;
  }
}

}  // namespace huetrail::jpeg
