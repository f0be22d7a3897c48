// All of finding faces but running the two networks. The detector first goes over the whole picture, made
// small, and then over a close-up of each thing that it noticed. That tells a face of 16 pixels from a stain,
// and places its eyes well enough to align it.
#pragma once

#include <optional>

#include "core/image/warp.hpp"
#include "core/people/face.hpp"

namespace huetrail::people {

/// The long side of the overview.
inline constexpr int kOverviewSide = 768;
inline constexpr Size kGlance{64, 64};
inline constexpr Size kCloseUp{160, 160};
inline constexpr Size kAligned{112, 112};

/// The eyes, the nose and the corners of the mouth, from the left of the picture.
using Landmarks = std::array<Point, 5>;

/// In pixels of what the detector was given.
struct Sighting {
  float score = 0;
  Box box;
  Landmarks landmarks;
};

/// The detector takes only sides that are multiples of 32.
Size padded(Size size);
/// Planes of blue, green and red, at the padded size.
std::vector<float> detectorInput(const Picture& picture);
/// `outputs` are YuNet's twelve, end to end: cls, obj, bbox and kps, each at strides 8, 16 and 32.
std::vector<Sighting> sightingsIn(std::span<const float> outputs, Size size, float leastScore);

/// The turn, scale and shift that bring these nearest to where SFace expects them.
Placement alignmentOf(const Landmarks& landmarks);

/// Of each person in a video's frames, the best face. The frames count as lying side by side: see
/// `Face::box`.
std::vector<Face> facesOfVideo(std::span<const std::vector<Face>> frames);

/// The search of one picture.
class Search {
 public:
  /// Of the upright picture.
  explicit Search(Size size) : size_(size) {}

  /// The sizes at which the detector is to see the whole picture. A face that fills it needs a small one.
  [[nodiscard]] std::vector<Size> overviews() const;
  void notice(std::span<const float> outputs, Size overview);
  /// A square round each of the next specks that may be faces, or none when it is enough. A glance at them,
  /// enlarged, spares most photos a finer decode.
  [[nodiscard]] std::vector<Box> specks() const;
  /// The detector sees all the glances at once, one below the other.
  void glance(std::span<const float> outputs);
  /// A square round each thing that was noticed, the likeliest first.
  [[nodiscard]] std::vector<Box> closeUps() const;
  /// The long side that the picture must have for those.
  [[nodiscard]] int neededSide() const;
  /// If the close-up shows a new face, adds it and gives SFace's input, whose output `describe` takes.
  /// `available` is the width at which the picture was decoded.
  std::optional<std::vector<float>> examine(const Box& square, const Picture& closeUp,
                                            std::span<const float> outputs, int available);
  void describe(std::span<const float> output);

  [[nodiscard]] const std::vector<Face>& faces() const { return faces_; }

 private:
  void note(const Sighting& sighting);
  [[nodiscard]] std::vector<Box> squaresRound(std::span<const Sighting> sightings, float surround) const;

  Size size_;
  /// In shares of the picture.
  std::vector<Sighting> noticed_;
  std::vector<Sighting> specks_;
  std::size_t glanced_ = 0;
  std::vector<Face> faces_;
};

}  // namespace huetrail::people
