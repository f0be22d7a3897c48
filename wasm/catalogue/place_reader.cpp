#include "wasm/catalogue/place_reader.hpp"

namespace huetrail {
namespace {

using emscripten::val;

std::optional<PhotoIndex> readPhoto(const val& photo) {
  return photo.isUndefined() ? std::nullopt : std::optional(photo.as<PhotoIndex>());
}

Painting readPainting(const val& paintByZone) {
  Painting painting;
  for (std::size_t zone = 0; zone < kZoneCount; ++zone) {
    const val name = paintByZone[std::string(kZoneNames[zone])];
    if (name.isString()) painting[zone] = paintNamed(name.as<std::string>());
  }
  return painting;
}

}  // namespace

Place readPlace(const Catalogue& catalogue, const JsPlace& from) {
  Place place;
  for (const std::string& name : readStrings(from["labels"])) {
    if (const auto label = catalogue.context().findLabel(name)) place.labels.push_back(*label);
  }
  place.labels = united(std::move(place.labels), {});
  const auto order = from["order"].as<std::string>();
  if (order != "look") place.order = order == "newest" ? Order::kNewest : Order::kOldest;
  place.around = readPhoto(from["around"]);
  if (!from["within"].isUndefined()) place.within = PhotoSet(readIndices(from["within"]));
  for (const val& choice : from["choices"])
    place.trail.choices.push_back({readPhoto(choice["picked"]), readIndices(choice["shown"])});
  place.trail.painting = readPainting(from["painting"]);
  if (!from["example"].isUndefined())
    place.trail.example = readRecords<Description>(Bytes(from["example"])).at(0).signature;
  return place;
}

std::size_t zoneNamed(const std::string& name) {
  return std::find(kZoneNames.begin(), kZoneNames.end(), name) - kZoneNames.begin();
}

}  // namespace huetrail
