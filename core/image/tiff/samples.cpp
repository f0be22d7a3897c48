#include "core/image/tiff/samples.hpp"

#include <array>
#include <bit>
#include <cmath>

namespace huetrail::tiff {
namespace {

using Offset = ByteView::Offset;

constexpr std::uint32_t kMaxSamples = 16;
constexpr std::uint32_t kFloatFormat = 3;
constexpr std::uint32_t kPremultiplied = 1;
enum Predictor : std::uint8_t { kDifferences = 2, kFloatDifferences = 3 };
constexpr std::uint8_t kGamma = 2;
constexpr int kDeepest = 0xFFFF;

/// Where the profile's curves each hold the whole part of a gamma of 1. Empty if any is not such a curve.
std::vector<Offset> linearGammas(const Directory& page) {
  const ByteView profile = page.number(kBits) > 8 ? page.field(kProfile).bytes : ByteView{};
  std::vector<Offset> gammas;
  for (Offset index = 0; index < std::min(profile.bigEndian(128, 4), 256U); ++index) {
    const ByteView entry = profile.from(132 + 12 * index);
    if (entry.has("A2B")) return {};
    if (!entry.has("TRC", 1)) continue;
    const Offset at = entry.bigEndian(4, 4);
    const ByteView curve = profile.from(at);
    if (curve.has("curv") && curve.bigEndian(8, 4) == 1 && curve.bigEndian(12, 2) == 0x100)
      gammas.push_back(at + 12);
    else if (curve.has("para") && curve.bigEndian(8, 2) == 0 && curve.bigEndian(12, 4) == 0x10000)
      gammas.push_back(at + 13);
    else
      return {};
  }
  return gammas;
}

template <typename Encode>
std::vector<std::uint8_t> curveOf(Encode encode) {
  std::vector<std::uint8_t> curve(kDeepest + 1);
  for (int light = 0; light <= kDeepest; ++light)
    curve[light] =
        static_cast<std::uint8_t>(std::lround(255 * encode(static_cast<double>(light) / kDeepest)));
  return curve;
}

std::uint64_t bigEndian(const std::uint8_t* at, int length) {
  std::uint64_t value = 0;
  for (int byte = 0; byte < length; ++byte) value = value << 8 | at[byte];
  return value;
}

double floatOf(std::uint64_t word, int bits) {
  if (bits == 64) return std::bit_cast<double>(word);
  if (bits == 32) return std::bit_cast<float>(static_cast<std::uint32_t>(word));
  // A half, moved into a float's fields and given its bias.
  return word >= 0x8000 ? 0 : std::bit_cast<float>(static_cast<std::uint32_t>(word << 13)) * 0x1p112;
}

}  // namespace

void throwUnreadKind(const std::string& what) {
  throw ImageError("Huetrail does not read this kind of TIFF (" + what + ").");
}

std::vector<std::uint8_t> profileOfDecoded(const Directory& page) {
  const Field field = page.field(kProfile);
  if (field.isCutOff) return {};
  std::vector<std::uint8_t> profile(field.bytes.begin(), field.bytes.end());
  for (const Offset at : linearGammas(page)) profile.at(at) = kGamma;
  return profile;
}

Samples::Samples(const Directory& page)
    : bits_(static_cast<int>(std::min(page.number(kBits, 1), 999U))),
      count_(static_cast<int>(std::min(page.number(kSamples, 1), kMaxSamples + 1))),
      colours_(1),
      photometric_(page.number(kPhotometric, count_ >= 3 ? kRgb : kWhiteIsZero)),
      predictor_(page.number(kPredictor)),
      alphaKind_(page.number(kExtraSamples)),
      isPlanar_(page.number(kPlanar) == 2),
      isFloat_(page.number(kSampleFormat) == kFloatFormat),
      isBigEndian_(page.field(kWidth).isBigEndian),
      colourMap_(page.field(kColourMap)) {
  if (photometric_ == kRgb) colours_ = 3;
  if (photometric_ == kInks) colours_ = 4;
  if (count_ < colours_ || count_ > static_cast<int>(kMaxSamples)) throwCutOff();
  const int mostBits = photometric_ == kPalette ? 8 : 64;
  if ((photometric_ > kPalette && photometric_ != kInks) || !std::has_single_bit<unsigned>(bits_) ||
      bits_ > mostBits || (isFloat_ && bits_ < 16))
    throwUnreadKind(std::to_string(bits_) + " bits, colour model " + std::to_string(photometric_));
  if (count_ == colours_ || photometric_ == kInks) alphaKind_ = 0;
  if (!linearGammas(page).empty()) {
    curve_ = curveOf([](double light) { return std::pow(light, 1.0 / kGamma); });
  } else if (isFloat_ && !page.has(kProfile)) {
    curve_ = curveOf([](double light) {
      return light < 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
    });
  }
}

Channels Samples::channels() const {
  return photometric_ == kInks ? Channels::kInks : alphaKind_ != 0 ? Channels::kAlpha : Channels::kOpaque;
}

void Samples::restore(std::span<std::uint8_t> row) const {
  const std::size_t length = bits_ / 8;
  if (length == 0) return;
  if (predictor_ == kFloatDifferences) {
    // The row holds all first bytes, then all second bytes, and so on, each as a difference.
    for (std::size_t at = stride(); at < row.size(); ++at) row[at] += row[at - stride()];
    const std::vector<std::uint8_t> planes(row.begin(), row.end());
    for (std::size_t at = 0; at < row.size(); ++at)
      row[at] = planes[at % length * (row.size() / length) + at / length];
    return;
  }
  for (std::size_t at = 0; !isBigEndian_ && length > 1 && at < row.size(); at += length)
    std::reverse(&row[at], &row[at] + length);
  const std::size_t back = length * stride();
  for (std::size_t at = back; predictor_ == kDifferences && at < row.size(); at += length) {
    unsigned sum = 0;
    for (std::size_t byte = at + length; byte-- > at; sum >>= 8)
      row[byte] = static_cast<std::uint8_t>(sum += row[byte] + row[byte - back]);
  }
}

std::uint8_t Samples::level(const std::uint8_t* row, std::size_t index, bool isAlpha) const {
  if (bits_ == 8) return row[index];
  if (bits_ < 8) {
    const unsigned most = (1U << bits_) - 1;
    const unsigned value = row[index * bits_ / 8] >> (8 - bits_ - index * bits_ % 8) & most;
    return photometric_ == kPalette && !isAlpha ? value : value * 255 / most;
  }
  const std::uint8_t* sample = row + index * (bits_ / 8);
  std::uint64_t deep = bigEndian(sample, 2);
  if (isFloat_) {
    const double value = floatOf(bigEndian(sample, bits_ / 8), bits_);
    deep = value > 0 ? static_cast<std::uint64_t>(std::min(value, 1.0) * kDeepest) : 0;
  }
  return curve_.empty() || isAlpha ? (deep + 128) / 257 : curve_[deep];
}

void Samples::read(const std::uint8_t* row, int plane, int first, int step,
                   std::span<std::uint8_t> pixels) const {
  const int wanted = colours_ + (alphaKind_ != 0 ? 1 : 0);
  for (int sample = plane; sample < std::min(wanted, plane + stride()); ++sample) {
    const bool isAlpha = sample == colours_;
    std::size_t index = static_cast<std::size_t>(first) * stride() + sample - plane;
    for (std::size_t at = isAlpha ? 3 : sample; at < pixels.size();
         at += 4, index += std::size_t{1} * step * stride())
      pixels[at] = level(row, index, isAlpha);
  }
}

void Samples::finish(Picture& picture) const {
  if (photometric_ == kInks) return;
  std::array<std::array<std::uint8_t, 3>, 256> colours{};
  for (std::size_t value = 0; value < colours.size(); ++value) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      colours[value][channel] = photometric_ == kPalette       ? colourMap_[(channel << bits_) + value] >> 8
                                : photometric_ == kWhiteIsZero ? 255 - value
                                                               : value;
    }
  }
  for (std::span<std::uint8_t> pixel = picture.bytes(); !pixel.empty(); pixel = pixel.subspan(4)) {
    if (colours_ == 1) std::ranges::copy(colours[pixel[0]], pixel.begin());
    if (alphaKind_ == 0) pixel[3] = 255;
    for (int channel = 0; alphaKind_ == kPremultiplied && pixel[3] != 0 && channel < 3; ++channel)
      pixel[channel] = std::min(255, (pixel[channel] * 255 + pixel[3] / 2) / pixel[3]);
  }
}

}  // namespace huetrail::tiff
