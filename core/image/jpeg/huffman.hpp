#pragma once

#include <array>

#include "core/image/jpeg/scan_data.hpp"

namespace huetrail::jpeg {

inline constexpr int kCoefficients = 64;

class HuffmanTable {
 public:
  /// Takes the counts of codes by length, and their symbols, off the front of `rest`.
  explicit HuffmanTable(ByteView& rest);

  int takeSymbol(BitReader& reader) const {
    unsigned code = shortCodes_[reader.peek(kShortBits)];
    if (code == 0) code = longCode(reader.peek(16));
    if (code == 0) reader.fail();
    reader.skip(code & 0xFF);
    return static_cast<int>(code >> 8);
  }

  /// The code that these 16 bits begin with: its symbol << 8 | its length, or 0 if there is none.
  unsigned codeOf(std::uint32_t bits) const {
    const unsigned code = shortCodes_[bits >> (16 - kShortBits)];
    return code != 0 ? code : longCode(bits);
  }

  /// Must come before `skipBlock`.
  void prepareToSkip();

  /// Passes over the coefficients of a sequential block from the one at `index` on, several codes a step.
  void skipBlock(BitReader& reader, unsigned index) const {
    while (index < kCoefficients) {
      unsigned step = steps_[reader.peek(kStepBits)];
      for (; index + (step >> 8) < kCoefficients; step = steps_[reader.peek(kStepBits)]) {
        index += step >> 8;
        reader.skip(step & 0xFF);
      }
      if (index + (step >> 8) - kEndsBlock < kCoefficients) return reader.skip(step & 0xFF);
      // The code is too long for the table, or the step would run on into the next block.
      const int symbol = takeSymbol(reader);
      if (endsBlock(symbol)) return;
      reader.skip(symbol & 15);
      index += (symbol >> 4) + 1;
    }
  }

  /// An AC symbol is a run of zeros and the length of the next value. No value ends the block, bar run 15.
  static bool endsBlock(int symbol) { return (symbol & 15) == 0 && symbol != 0xF0; }

 private:
  static constexpr int kShortBits = 10;
  static constexpr int kStepBits = 12;
  static constexpr unsigned kEndsBlock = 128;

  unsigned longCode(std::uint32_t bits) const {
    for (int length = kShortBits + 1; length <= 16; ++length) {
      if (bits < limits_[length])
        return symbols_[counts_[length - 1] + ((bits - limits_[length - 1]) >> (16 - length))] << 8 | length;
    }
    return 0;
  }

  /// By the next bits: the symbol << 8 | the length of its code, or 0 for a longer code.
  std::array<std::uint16_t, 1 << kShortBits> shortCodes_{};
  /// By length: the first 16 bits that begin with no code so short, and the count of such codes.
  std::array<std::uint32_t, 17> limits_{};
  std::array<std::uint32_t, 17> counts_{};
  ByteView symbols_;
  /// By the next bits, for all the codes that lie within them: the coefficients that they pass, plus
  /// `kEndsBlock` if the last one does that, << 8 | the bits that they and their values take.
  std::array<std::uint16_t, 1 << kStepBits> steps_;
};

}  // namespace huetrail::jpeg
