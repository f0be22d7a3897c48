// Made-up photos, and a catalogue of them.
#pragma once

#include <random>

#include "core/catalogue/catalogue.hpp"
#include "core/describe/colour_terms.hpp"

namespace huetrail {

inline constexpr Rgb kSky{58, 134, 224};
inline constexpr Rgb kGrass{76, 194, 58};
inline constexpr Rgb kPoppy{224, 48, 48};

/// A sky, a ground, and a square between them.
inline Description scene(Rgb top, Rgb bottom, Rgb centre) {
  Sample sample{};
  for (int y = 0; y < kSampleSide; ++y) {
    for (int x = 0; x < kSampleSide; ++x) {
      const bool isCentre = std::max(std::abs(2 * x - kSampleSide), std::abs(2 * y - kSampleSide)) < 36;
      const Rgb colour = isCentre ? centre : 2 * y < kSampleSide ? top : bottom;
      std::ranges::copy(std::array<std::uint8_t, 4>{colour.red, colour.green, colour.blue, 255},
                        &sample[(y * kSampleSide + x) * 4]);
    }
  }
  return describe(sample, 4000, 3000);
}

/// The same on every call. Their colours are drawn at random.
inline std::span<const Description> scenes(std::size_t count) {
  static const auto kScenes = [] {
    std::mt19937 random(1);
    const auto channel = [&] { return static_cast<std::uint8_t>(random()); };
    const auto colour = [&] { return Rgb{channel(), channel(), channel()}; };
    std::vector<Description> all(1500);
    for (Description& each : all) {
      const std::array colours{colour(), colour(), colour()};
      each = scene(colours[0], colours[1], colours[2]);
    }
    return all;
  }();
  return std::span(kScenes).first(count);
}

inline PhotoIndex file(Catalogue& catalogue, const Description& description, const Facts& facts = {}) {
  return catalogue.add(description, catalogue.chooseKeys({&description, 1}, {})[0], facts);
}

inline Catalogue catalogueOf(std::span<const Description> descriptions) {
  Catalogue catalogue;
  for (const Description& description : descriptions) file(catalogue, description);
  return catalogue;
}

inline Label labelNamed(const Catalogue& catalogue, const std::string& name) {
  if (const auto label = catalogue.context().findLabel(name)) return *label;
  throw std::invalid_argument("No label is named " + name);
}

}  // namespace huetrail
