// Pages, with labels by name and photos by index.
#include "core/navigate/navigator.hpp"

#include "core/describe/signature.hpp"
#include "core/navigate/counts.hpp"
#include "core/navigate/map.hpp"
#include "wasm/catalogue/place_reader.hpp"

namespace huetrail {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(JsNeighbours);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsPage);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsMap);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsLabelCounts);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsPaintCounts);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsKey);
EMSCRIPTEN_DECLARE_VAL_TYPE(JsPalette);

/// The core's navigator, spoken to in JavaScript's terms.
class BoundNavigator {
 public:
  explicit BoundNavigator(const Catalogue& catalogue) : catalogue_(&catalogue), navigator_(catalogue) {}

  Strings steer(const JsPlace& place) { return names(navigator_.steer(read(place))); }
  Indices listing(const JsPlace& place) { return toIndices(navigator_.listing(read(place))); }
  JsNeighbours allChildren(const JsPlace& place) { return neighbours(navigator_.allChildren(read(place))); }

  JsPage page(const JsPlace& place) {
    const Page page = navigator_.page(read(place));
    return JsPage(object({{"labels", names(page.address)},
                          {"count", val(page.count)},
                          {"photos", toIndices(page.photos)},
                          {"nearby", toIndices(page.nearby)},
                          {"broader", neighbours(page.broader)},
                          {"narrower", neighbours(page.narrower)}}));
  }

  [[nodiscard]] JsMap map(const JsPlace& place) const {
    const Map map = mapAround(*catalogue_, read(place));
    const auto toEdge = [](const auto& edge) {
      return object({{"parent", val(edge.first)}, {"child", val(edge.second)}});
    };
    return JsMap(object({{"nodes", neighbours(map.nodes)},
                         {"edges", mapped<val>(map.edges, toEdge)},
                         {"isWhole", val(map.isWhole)}}));
  }

  [[nodiscard]] JsLabelCounts facts(const JsPlace& place) const {
    return mapped<JsLabelCounts>(factCounts(*catalogue_, read(place)), [&](const LabelCount& each) {
      return object({{"label", name(each.label)}, {"count", val(each.count)}});
    });
  }

  [[nodiscard]] JsPaintCounts paints(const JsPlace& place, const std::string& zone) const {
    const PaintCounts counts = paintCounts(*catalogue_, read(place), zoneNamed(zone));
    return JsPaintCounts(
        object({{"matching", val(counts.matching)}, {"withPaint", toIndices(counts.withPaint)}}));
  }

  [[nodiscard]] JsKey key(PhotoIndex photo) const {
    return mapped<JsKey>(catalogue_->key(photo), [&](Label label) {
      const double membership = catalogue_->description(photo).memberships[label];
      return object({{"label", name(label)}, {"membership", val(membership / kFullMembership)}});
    });
  }

  /// L, a and b of each photo in turn.
  [[nodiscard]] Numbers meanColours(const Indices& photos) const {
    std::vector<double> channels;
    for (const PhotoIndex photo : readIndices(photos)) {
      const auto colour = meanColour(catalogue_->description(photo).signature);
      channels.insert(channels.end(), colour.begin(), colour.end());
    }
    return copyOut<Numbers>(channels.data(), channels.size());
  }

 private:
  [[nodiscard]] Place read(const JsPlace& place) const { return readPlace(*catalogue_, place); }
  [[nodiscard]] val name(Label label) const { return val(catalogue_->context().nameOf(label)); }
  [[nodiscard]] Strings names(const Labels& labels) const {
    return mapped<Strings>(labels, [&](Label label) { return name(label); });
  }
  [[nodiscard]] JsNeighbours neighbours(const std::vector<Neighbour>& all) const {
    return mapped<JsNeighbours>(all, [&](const Neighbour& each) {
      return object({{"labels", names(each.address)},
                     {"change", names(each.change)},
                     {"count", val(each.count)},
                     {"samples", toIndices(each.samples)}});
    });
  }

  const Catalogue* catalogue_;
  Navigator navigator_;
};

JsPalette paints() {
  return mapped<JsPalette>(palette(), [](const Paint& paint) {
    const auto [red, green, blue] = paint.swatch;
    return object({{"name", val(paint.name)},
                   {"firstTerm", val(paint.firstTerm)},
                   {"termCount", val(paint.termCount)},
                   {"rgb", val::array(std::vector<int>{red, green, blue})}});
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(navigator) {
  using emscripten::register_type;
  const std::string neighbours =
      "{ labels: string[]; change: string[]; count: number; samples: Uint32Array }[]";
  register_type<JsPlace>(kJsPlaceType);
  register_type<JsNeighbours>(neighbours.c_str());
  register_type<JsPage>(
      ("{ labels: string[]; count: number; photos: Uint32Array; nearby: Uint32Array; broader: " + neighbours +
       "; narrower: " + neighbours + " }")
          .c_str());
  register_type<JsMap>(
      ("{ nodes: " + neighbours + "; edges: { parent: number; child: number }[]; isWhole: boolean }")
          .c_str());
  register_type<JsLabelCounts>("{ label: string; count: number }[]");
  register_type<JsPaintCounts>("{ matching: number; withPaint: Uint32Array }");
  register_type<JsKey>("{ label: string; membership: number }[]");
  register_type<JsPalette>("{ name: string; firstTerm: number; termCount: number; rgb: number[] }[]");

  emscripten::function("palette", &paints);
  emscripten::class_<BoundNavigator>("Navigator")
      .constructor<const Catalogue&>()
      .function("steer(place)", &BoundNavigator::steer)
      .function("page(place)", &BoundNavigator::page)
      .function("listing(place)", &BoundNavigator::listing)
      .function("allChildren(place)", &BoundNavigator::allChildren)
      .function("map(place)", &BoundNavigator::map)
      .function("factCounts(place)", &BoundNavigator::facts)
      .function("paintCounts(place, zone)", &BoundNavigator::paints)
      .function("key(photo)", &BoundNavigator::key)
      .function("meanColours(photos)", &BoundNavigator::meanColours);
}

}  // namespace huetrail
