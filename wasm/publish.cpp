// What a site may tell of a photo, and the pages of a plain site.
#include "core/lattice/packed_key.hpp"
#include "core/publish/plain_lattice.hpp"
#include "core/publish/public_description.hpp"
#include "wasm/typed_arrays.hpp"

namespace huetrail {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(PageRecord);

Bytes publicDescriptions(const Bytes& bytes) {
  std::vector<Description> descriptions = readRecords<Description>(bytes);
  for (Description& description : descriptions) description = publicDescription(description);
  return toBytes<Description>(descriptions);
}

PlainLattice latticeOfKeys(const Bytes& keys, std::size_t maxPages) {
  Context context = Context::withLookLabels();
  for (const PackedKey& key : readRecords<PackedKey>(keys)) context.add(unpack(key));
  return {std::move(context), maxPages};
}

Strings toNames(const Labels& labels) {
  std::vector<std::string> names;
  for (const Label label : labels) names.push_back(lookLabelName(label));
  return toStrings(names);
}

val toLinks(const std::vector<PlainLink>& links) {
  val records = val::array();
  for (const PlainLink& link : links) {
    val record = val::object();
    record.set("node", link.node);
    record.set("count", link.count);
    record.set("change", toNames(link.change));
    record.set("samples", toIndices(link.samples));
    records.call<void>("push", record);
  }
  return records;
}

PageRecord pageOf(const PlainLattice& lattice, NodeId node) {
  const PlainPage page = lattice.page(node);
  val record = val::object();
  record.set("labels", toNames(page.intent));
  record.set("count", page.count);
  record.set("own", toIndices(page.own));
  record.set("below", toIndices(page.below));
  record.set("parents", toLinks(page.parents));
  record.set("children", toLinks(page.children));
  return PageRecord(record);
}

}  // namespace

EMSCRIPTEN_BINDINGS(publish) {
  registerTypedArrays();
  emscripten::register_type<PageRecord>(
      "{ labels: string[]; count: number; own: Uint32Array; below: Uint32Array } & Record<'parents' | "
      "'children', { node: number; count: number; change: string[]; samples: Uint32Array }[]>");
  emscripten::function("publicDescriptions(descriptions)", &publicDescriptions);
  emscripten::class_<PlainLattice>("PlainLattice")
      .constructor(&latticeOfKeys)
      .function("pageCount", &PlainLattice::pageCount)
      .function("minExtent", &PlainLattice::minExtent)
      .function("page(node)", &pageOf);
}

}  // namespace huetrail
