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

/// Changes the photos of one segment, as a write does.
template <typename Change>
void edit(Catalogue& catalogue, std::size_t number, Change change) {
  SegmentPhotos photos =
      number < catalogue.segmentCount() ? catalogue.segment(number).photos() : SegmentPhotos();
  change(photos);
  catalogue.setSegment(number, segmentOf(photos));
}

/// `facts` are those of the first photos. Returns the index of the first.
inline PhotoIndex fileAll(Catalogue& catalogue, std::span<const Description> descriptions,
                          std::vector<Facts> facts = {}) {
  const auto keys = catalogue.chooseKeys(descriptions, {});
  const PhotoIndex first = catalogue.context().rowCount();
  facts.resize(descriptions.size());
  for (std::size_t at = 0; at < facts.size();) {
    edit(catalogue, (first + at) / kSegmentSize, [&](SegmentPhotos& photos) {
      for (; at < facts.size() && photos.size() < kSegmentSize; ++at) {
        facts[at].id = "photo " + std::to_string(first + at);
        photos.push_back(FiledPhoto{facts[at], descriptions[at], pack(keys[at])});
      }
    });
  }
  return first;
}

inline PhotoIndex file(Catalogue& catalogue, const Description& description, const Facts& facts = {}) {
  return fileAll(catalogue, {&description, 1}, {facts});
}

inline Catalogue catalogueOf(std::span<const Description> descriptions, std::vector<Facts> facts = {}) {
  Catalogue catalogue;
  fileAll(catalogue, descriptions, std::move(facts));
  return catalogue;
}

/// One segment's block of these records, which are by photo. An empty one stands for none.
inline Stored blockOf(const std::vector<std::string>& records, std::size_t number = 0) {
  std::vector<std::int32_t> head{kSegmentSize};
  std::string bytes;
  for (std::size_t photo = number * kSegmentSize; photo < (number + 1) * kSegmentSize; ++photo) {
    const bool isThere = photo < records.size() && !records[photo].empty();
    head.push_back(isThere ? static_cast<std::int32_t>(records[photo].size()) : -1);
    if (isThere) bytes += records[photo];
  }
  bytes.insert(0, reinterpret_cast<const char*>(head.data()), head.size() * sizeof head[0]);
  return {bytes.begin(), bytes.end()};
}

template <typename Record>
std::string recordOf(const Record& record) {
  return {reinterpret_cast<const char*>(&record), sizeof record};
}

inline Label labelNamed(const Catalogue& catalogue, const std::string& name) {
  if (const auto label = catalogue.context().findLabel(name)) return *label;
  throw std::invalid_argument("No label is named " + name);
}

}  // namespace huetrail
