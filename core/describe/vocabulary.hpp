// The 172 labels that describe a look: 32 colour terms in each of five zones, then 12 shape labels.
// Their order and names are part of the stored format and of every address.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace huetrail {

using Label = std::uint32_t;

enum Zone : std::uint8_t { kTop, kBottom, kLeft, kRight, kCentre };
enum Hue : std::uint8_t { kRed, kOrange, kYellow, kGreen, kCyan, kBlue, kPurple };
/// The terms without a hue, which follow the four terms of each hue.
enum Neutral : std::uint8_t { kBlack = 28, kDarkGrey, kBrightGrey, kWhite };

inline constexpr std::size_t kZoneCount = 5;
inline constexpr std::size_t kHueCount = 7;
inline constexpr std::size_t kTermsPerHue = 4;
inline constexpr std::size_t kTermCount = 32;
inline constexpr Label kColourLabelCount = kZoneCount * kTermCount;
inline constexpr Label kFirstAreaLabel = kColourLabelCount;
inline constexpr Label kFirstOrientationLabel = kFirstAreaLabel + 5;
inline constexpr Label kFirstElongationLabel = kFirstOrientationLabel + 3;
inline constexpr Label kLookLabelCount = kFirstElongationLabel + 4;

inline constexpr std::array<std::string_view, kZoneCount> kZoneNames{"top", "bottom", "left", "right",
                                                                     "centre"};
inline constexpr std::array<std::string_view, kHueCount> kHueNames{"red",  "orange", "yellow", "green",
                                                                   "cyan", "blue",   "purple"};

/// A photo's degree of membership in each label, from 0 to kFullMembership.
using Memberships = std::array<std::uint8_t, kLookLabelCount>;
inline constexpr int kFullMembership = 255;

/// The labels under which a photo is filed.
using Key = std::bitset<kLookLabelCount>;

constexpr std::size_t termOf(std::size_t hue, bool vivid, bool bright) {
  return hue * kTermsPerHue + (vivid ? 2 : 0) + (bright ? 1 : 0);
}
constexpr bool isVivid(std::size_t term) { return term < kBlack && (term & 2) != 0; }
constexpr bool isBright(std::size_t term) { return term < kBlack && (term & 1) != 0; }
constexpr Label colourLabel(std::size_t zone, std::size_t term) {
  return static_cast<Label>(zone * kTermCount + term);
}

/// As in "vivid-bright-blue" or "dark-grey".
std::string termName(std::size_t term);

/// As in "top:vivid-bright-blue" or "orientation:portrait".
std::string lookLabelName(Label label);

}  // namespace huetrail
