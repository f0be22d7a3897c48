// Which frames stand for a video: its poster, and one for each other scene.
#pragma once

#include <array>
#include <vector>

#include "core/image/picture.hpp"

namespace huetrail {

inline constexpr std::size_t kMostScenes = 8;

/// Where to look, in seconds. A key frame that is within `slack` of a time does as well, and costs less.
struct Looks {
  std::vector<double> times;
  double slack = 0;
};

/// The likeliest first.
Looks posterLooks(double seconds);
/// In rising order. A clip that is too short to have scenes gets none.
Looks sceneLooks(double seconds);

/// What is kept of a frame to choose by.
struct Glimpse {
  static constexpr int kSide = 8;

  /// Falls with blur, and as a fade goes on. Next to nothing for a black or white frame.
  float merit = 0;
  std::array<std::uint8_t, 3 * kSide * kSide> colours{};
};

Glimpse glimpseOf(const Picture& frame);

/// Whether the search for a poster may end, given the merits of the frames that it has seen.
bool hasSeenEnough(std::vector<float> merits);

/// The first glimpse is the poster's. Gives the places of the best frames of other scenes, in rising order.
std::vector<int> scenesAmong(std::span<const Glimpse> glimpses);

}  // namespace huetrail
