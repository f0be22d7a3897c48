// A face as the library stores it. A photo's record is one byte, 1 if the original was looked at and 0 for
// the thumbnail, and then its faces.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace huetrail::people {

/// In shares of the upright picture, unless said otherwise.
struct Box {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;

  [[nodiscard]] float width() const { return right - left; }
  [[nodiscard]] float height() const { return bottom - top; }
  [[nodiscard]] float area() const { return width() * height(); }
};

/// What two boxes have in common, as a share of what they cover together.
inline float overlap(const Box& a, const Box& b) {
  const Box both{std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
                 std::min(a.bottom, b.bottom)};
  return both.width() > 0 && both.height() > 0 ? both.area() / (a.area() + b.area() - both.area()) : 0;
}

inline constexpr std::size_t kVectorLength = 128;
/// A vector of length 1 is stored with this length. Hardly a component is then too large for its byte.
inline constexpr float kVectorScale = 360;
using Vector = std::array<std::int8_t, kVectorLength>;

/// Of the faces in news pictures, 99 in 100 are well within these.
inline constexpr int kClearPixels = 36;
inline constexpr int kClearScore = 87;
inline constexpr int kClearTurn = 60;
inline constexpr int kClearDetail = 8;

struct Face {
  /// A video's frames lie side by side, the poster first, so a face in the third is between 2 and 3 across.
  Box box;
  /// Its width in the picture that was looked at, up to 255.
  std::uint8_t pixels = 0;
  /// These three are in hundredths. How sure the detector is that it is a face.
  std::uint8_t score = 0;
  /// How far the nose is from the middle, against the distance of the eyes.
  std::uint8_t turn = 0;
  /// Its fine detail against its contrast.
  std::uint8_t detail = 0;
  Vector vector{};

  [[nodiscard]] int frame() const { return static_cast<int>(box.left); }
  /// Only such a face may found a group or bridge two. The vectors of poor faces resemble each other.
  [[nodiscard]] bool isClear() const {
    return pixels >= kClearPixels && score >= kClearScore && turn <= kClearTurn && detail >= kClearDetail;
  }
  /// How well it would do as a person's cover.
  [[nodiscard]] int looks() const {
    return std::min<int>(pixels, 140) + 4 * score - turn + 2 * std::min<int>(detail, 25);
  }
};
static_assert(sizeof(Face) == 148);

inline std::vector<Face> facesIn(std::span<const std::uint8_t> record) {
  std::vector<Face> faces(record.empty() ? 0 : (record.size() - 1) / sizeof(Face));
  if (!faces.empty()) std::memcpy(faces.data(), &record[1], faces.size() * sizeof(Face));
  return faces;
}

inline std::vector<std::uint8_t> recordOf(std::span<const Face> faces, bool isOfOriginal) {
  std::vector<std::uint8_t> record(1 + faces.size_bytes(), isOfOriginal);
  if (!faces.empty()) std::memcpy(&record[1], faces.data(), faces.size_bytes());
  return record;
}

}  // namespace huetrail::people
