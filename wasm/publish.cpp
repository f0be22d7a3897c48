// What a site may tell of a photo, and the pages of a plain site.
#include "core/image/reduce.hpp"
#include "core/lattice/packed_key.hpp"
#include "core/publish/plain_lattice.hpp"
#include "core/publish/public_description.hpp"
#include "wasm/typed_arrays.hpp"

namespace huetrail {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(PageRecord);
EMSCRIPTEN_DECLARE_VAL_TYPE(StringLists);

Bytes publicDescriptions(const Bytes& bytes) {
  std::vector<Description> descriptions = readRecords<Description>(bytes);
  for (Description& description : descriptions) description = publicDescription(description);
  return toBytes<Description>(descriptions);
}

PlainLattice latticeOf(const Bytes& packedKeys, const StringLists& subjectLists, std::size_t maxPages) {
  std::vector<Labels> keys;
  for (const PackedKey& key : readRecords<PackedKey>(packedKeys)) keys.push_back(unpack(key));
  std::vector<std::vector<std::string>> subjects;
  for (const val& names : emscripten::vecFromJSArray<val>(subjectLists))
    subjects.push_back(readStrings(names));
  return {plainContext(keys, subjects), maxPages};
}

val toLinks(const PlainLattice& lattice, const std::vector<PlainLink>& links) {
  val records = val::array();
  for (const PlainLink& link : links) {
    val record = val::object();
    record.set("node", link.node);
    record.set("count", link.count);
    record.set("change", toStrings(lattice.namesOf(link.change)));
    record.set("samples", toIndices(link.samples));
    records.call<void>("push", record);
  }
  return records;
}

PageRecord pageOf(const PlainLattice& lattice, NodeId node) {
  const PlainPage page = lattice.page(node);
  val record = val::object();
  record.set("labels", toStrings(lattice.namesOf(page.intent)));
  record.set("count", page.count);
  record.set("own", toIndices(page.own));
  record.set("below", toIndices(page.below));
  record.set("parents", toLinks(lattice, page.parents));
  record.set("children", toLinks(lattice, page.children));
  return PageRecord(record);
}

}  // namespace

EMSCRIPTEN_BINDINGS(publish) {
  registerTypedArrays();
  emscripten::register_type<PageRecord>(
      "{ labels: string[]; count: number; own: Uint32Array; below: Uint32Array } & Record<'parents' | "
      "'children', { node: number; count: number; change: string[]; samples: Uint32Array }[]>");
  emscripten::register_type<StringLists>("string[][]");
  emscripten::value_object<Size>("Size").field("width", &Size::width).field("height", &Size::height);
  emscripten::function("fitWithin(size, maxSide)", &fitWithin);
  emscripten::function("publicDescriptions(descriptions)", &publicDescriptions);
  emscripten::class_<PlainLattice>("PlainLattice")
      .constructor(&latticeOf)
      .function("pageCount", &PlainLattice::pageCount)
      .function("minExtent", &PlainLattice::minExtent)
      .function("page(node)", &pageOf);
}

}  // namespace huetrail
