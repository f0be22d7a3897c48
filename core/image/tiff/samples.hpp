#pragma once

#include "core/image/picture.hpp"
#include "core/image/tiff/directory.hpp"

namespace huetrail::tiff {

[[noreturn]] void throwUnreadKind(const std::string& what);

/// How a page writes its pixels, and the way from that to four bytes each.
class Samples {
 public:
  /// Throws `ImageError` for a kind that is not read.
  explicit Samples(const Directory& page);

  Channels channels() const;
  int planeCount() const { return isPlanar_ ? count_ : 1; }
  std::uint64_t rowLength(std::uint64_t width) const { return (width * stride() * bits_ + 7) / 8; }

  /// Undoes the predictor in place. Afterwards the samples are big-endian.
  void restore(std::span<std::uint8_t> row) const;
  /// Writes what this plane says of every `step`th pixel from `first` on, into `pixels`.
  void read(const std::uint8_t* row, int plane, int first, int step, std::span<std::uint8_t> pixels) const;
  /// Once all planes are read.
  void finish(Picture& picture) const;

 private:
  int stride() const { return isPlanar_ ? 1 : count_; }
  std::uint8_t level(const std::uint8_t* row, std::size_t index, bool isAlpha) const;

  int bits_;
  int count_;
  int colours_;
  std::uint32_t photometric_;
  std::uint32_t predictor_;
  std::uint32_t alphaKind_;
  bool isPlanar_;
  bool isFloat_;
  bool isBigEndian_;
  Field colourMap_;
  /// From 16 bits of linear light to a level. Empty where the samples are levels already.
  std::vector<std::uint8_t> curve_;
};

/// The page's ICC profile. Eight bits are too few for linear light, so a linear profile is given the gamma
/// that the decoder then encodes with.
std::vector<std::uint8_t> profileOfDecoded(const Directory& page);

}  // namespace huetrail::tiff
