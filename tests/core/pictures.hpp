// Made-up thumbnails, and what happens to them on their way through people's hands.
#pragma once

#include <cmath>
#include <random>

#include "core/image/jpeg/encoder.hpp"
#include "core/image/reduce.hpp"
#include "core/image/stb.hpp"
#include "core/likeness/likeness.hpp"
#include "core/likeness/traits.hpp"

namespace huetrail {

inline constexpr Size kThumbnail{192, 144};

template <typename ColourAt>
Picture drawn(ColourAt colourAt, Size size = kThumbnail) {
  Picture picture(size, Channels::kOpaque);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Rgb colour = colourAt(x, y);
      std::ranges::copy(std::array<std::uint8_t, 4>{colour.red, colour.green, colour.blue, 255},
                        picture.row(y) + 4 * x);
    }
  }
  return picture;
}

/// Discs of random colours, seen by a camera that has panned so many pixels.
inline Picture discs(unsigned seed, int pan = 0) {
  struct Disc {
    int x;
    int y;
    int radius;
    Rgb colour;
  };
  std::mt19937 random(seed);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  const auto level = [&] { return static_cast<std::uint8_t>(random()); };
  std::vector<Disc> all(24);
  for (Disc& disc : all) disc = {below(260), below(150), 12 + below(35), {level(), level(), level()}};
  return drawn([&](int x, int y) {
    for (const Disc& disc : all) {
      const int across = x + pan - disc.x;
      if (across * across + (y - disc.y) * (y - disc.y) < disc.radius * disc.radius) return disc.colour;
    }
    return Rgb{90, 110, 80};
  });
}

inline Picture resaved(const Picture& picture, int percent, int quality) {
  const Size size{picture.size.width * percent / 100, picture.size.height * percent / 100};
  const auto file = jpeg::encode(reduce(picture, 1, size), quality);
  return decodeWithStb(file, size).value_or(Picture());
}

inline Description descriptionOf(const Picture& picture) {
  Sample sample;
  std::ranges::copy(reduce(picture, 1, {kSampleSide, kSampleSide}).bytes(), sample.begin());
  return describe(sample, picture.size.width, picture.size.height);
}

inline Likeness likenessOf(const Picture& picture, std::optional<double> moment = {}) {
  return {traitsOf(picture).fingerprint,
          descriptionOf(picture).signature,
          {.moment = moment, .ownMoment = moment, .size = picture.size}};
}

}  // namespace huetrail
