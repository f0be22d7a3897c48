// The timeline's sections and the map's spots.
#include "core/views/spots.hpp"
#include "core/views/timeline.hpp"
#include "wasm/catalogue/table.hpp"

namespace huetrail {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(JsSections);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsSpots);

/// A large library has tens of thousands, and JSON is the quickest way to make objects.
void append(std::string& json, const Period& period) {
  json += "{\"from\":" + std::to_string(period.from) + ",\"to\":" + std::to_string(period.to) +
          ",\"count\":" + std::to_string(period.count);
  json.append(",\"earliest\":\"").append(period.earliest).append("\",\"latest\":\"").append(period.latest) +=
      '"';
}

JsSections sections(const Table& table, const Indices& photos, const Indices& counts) {
  const auto all = sectionsOf(table.catalogue, readIndices(photos), readIndices(counts));
  std::string json = "[";
  for (const auto& [period, month, event] : all) {
    if (json.size() > 1) json += ',';
    append(json, period);
    if (month) json.append(",\"month\":\"").append(*month) += '"';
    if (event) {
      append(json += ",\"event\":", event->second);
      json.append(",\"isTrip\":").append(event->first.isTrip ? "true}" : "false}");
    }
    json += '}';
  }
  val list = val::global("JSON").call<val>("parse", json += ']');
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (const auto& event = all[at].event) list[at]["event"].set("name", event->first.name);
  }
  return JsSections(list);
}

JsSpots spots(const Table& table, const Indices& indices) {
  const auto photos = readIndices(indices);
  const Spots found = spotsOf(table.catalogue, photos);
  const Family& towns = familyNamed("town");
  std::vector<double> numbers;
  for (const auto [first, count] : found.spots) {
    const Row& row = table.catalogue.row(photos[first]);
    const auto town = table.catalogue.fact(photos[first], towns);
    numbers.insert(numbers.end(), {static_cast<double>(first), static_cast<double>(count), row.latitude,
                                   row.longitude, town ? static_cast<double>(*town) : -1});
  }
  return JsSpots(object({{"numbers", copyOut<Numbers>(numbers.data(), numbers.size())},
                         {"spotOf", copyOut<val>(found.spotOf.data(), found.spotOf.size())}}));
}

}  // namespace

EMSCRIPTEN_BINDINGS(views) {
  const std::string period = "from: number; to: number; earliest: string; latest: string; count: number";
  emscripten::register_type<JsSections>(
      ("{ " + period + "; month?: string; event?: { " + period + "; name: string; isTrip: boolean } }[]")
          .c_str());
  emscripten::register_type<JsSpots>("{ numbers: Float64Array; spotOf: Int32Array }");
  emscripten::function("sectionsOf(table, photos, counts)", &sections);
  // For each spot: its first photo's place in the list, its count, its position, and its town's label or -1.
  emscripten::function("spotsOf(table, photos)", &spots);
}

}  // namespace huetrail
