// What the lab's worker and the command line need: the paper's experiment, whole lattices and exports.
#include <unistd.h>

#include "core/lab/burmeister.hpp"
#include "core/lab/dot.hpp"
#include "core/lab/study.hpp"
#include "core/lattice/batch_builder.hpp"
#include "core/lattice/packed_key.hpp"
#include "wasm/key_settings.hpp"

namespace huetrail {
namespace {

/// Runs `work`, and throws what it throws as a JavaScript Error with a message to show.
template <typename Work>
auto explained(Work work) {
  std::string message;
  try {
    return work();
  } catch (const std::bad_alloc&) {
    message = "There is not enough memory for a lattice of this size.";
  } catch (const std::exception& error) {
    message = error.what();
  }
  emscripten::val::global("Error").new_(message).throw_();
}

Study makeStudy(const Bytes& descriptions, const Protocol& protocol) {
  return {readRecords<Description>(descriptions), protocol};
}

void begin(Study& study, const Settings& settings, std::size_t maxNodes) {
  study.begin(readSettings(settings), maxNodes);
}

Measures advanceTo(Study& study, std::size_t photos) {
  return explained([&] { return study.advanceTo(photos); });
}

/// The keys of these photos when they are filed in this order into an empty library.
Bytes keysFor(const Bytes& descriptions, const Settings& chosen) {
  const KeySettings settings = readSettings(chosen);
  Context context = Context::withLookLabels();
  std::vector<PackedKey> keys;
  for (const Description& description : readRecords<Description>(descriptions)) {
    const PhotoIndex photo = context.add(labelsOf(chooseKey(description.memberships, settings, context)));
    keys.push_back(pack(context.row(photo)));
  }
  return toBytes<PackedKey>(keys);
}

NamedContext contextOfKeys(const Bytes& keys, const Strings& names) {
  NamedContext named{Context::withLookLabels(), readStrings(names), {}};
  for (const PackedKey& key : readRecords<PackedKey>(keys)) named.context.add(unpack(key));
  named.objects.resize(named.context.rowCount());
  return named;
}

NamedContext readCxt(const std::string& text) {
  return explained([&] { return readBurmeister(text); });
}

Bytes toCxt(const NamedContext& named) { return toBytes<char>(writeBurmeister(named)); }

Strings labelNames(const NamedContext& named) {
  std::vector<std::string> names;
  for (const Label label : named.context.intent({})) names.push_back(named.context.nameOf(label));
  return toStrings(names);
}

std::string objectName(const NamedContext& named, PhotoIndex photo) {
  return onOneLine(named.objects.at(photo));
}

Indices row(const NamedContext& named, PhotoIndex photo) { return toIndices(named.context.row(photo)); }

WholeLattice batchLattice(const NamedContext& named, std::size_t maxNodes) {
  return explained([&] { return buildLattice(named.context, {.maxNodes = maxNodes}); });
}

WholeLattice incrementalLattice(const NamedContext& named, std::size_t maxNodes) {
  return explained([&] {
    IncrementalLattice lattice(named.context, maxNodes);
    named.context.photos().forEach([&](PhotoIndex photo) { lattice.insert(named.context.row(photo)); });
    return lattice.whole();
  });
}

Measures measure(const NamedContext& named, std::size_t maxNodes) {
  return explained([&] { return measureFiled(named.context, maxNodes); });
}

Bytes toDot(const WholeLattice& lattice, const NamedContext& named) {
  return explained([&] { return toBytes<char>(writeDot(lattice, named)); });
}

/// The heap never shrinks, so its end marks the most memory ever in use.
std::uintptr_t heapEnd() { return reinterpret_cast<std::uintptr_t>(sbrk(0)); }

}  // namespace

EMSCRIPTEN_BINDINGS(lab) {
  registerTypedArrays();
  registerKeySettings();
  emscripten::value_object<Protocol>("Protocol")
      .field("photos", &Protocol::photos)
      .field("shuffled", &Protocol::shuffled)
      .field("separateChannels", &Protocol::separateChannels);
  emscripten::value_object<Measures>("Measures")
      .field("photos", &Measures::photos)
      .field("nodes", &Measures::nodes)
      .field("nonEmptyShare", &Measures::nonEmptyShare)
      .field("meanNodeSize", &Measures::meanNodeSize)
      .field("seconds", &Measures::seconds)
      .field("labelsPerPhoto", &Measures::labelsPerPhoto)
      .field("changedPerPhoto", &Measures::changedPerPhoto)
      .field("stopped", &Measures::stopped);
  emscripten::class_<Study>("Study")
      .constructor(&makeStudy)
      .function("photoCount", &Study::photoCount)
      .function("begin(settings, maxNodes)", &begin)
      .function("advanceTo(photos)", &advanceTo)
      .function("thresholdKeeping(labelsPerPhoto)", &Study::thresholdKeeping);
  emscripten::class_<WholeLattice>("WholeLattice")
      .function("nodeCount", &WholeLattice::nodeCount)
      .function("edgeCount", &WholeLattice::edgeCount)
      .function("toDot(context)", &toDot);
  emscripten::class_<NamedContext>("NamedContext")
      .property("title", &NamedContext::title)
      .function("measure(maxNodes)", &measure)
      .function("labelNames", &labelNames)
      .function("objectName(photo)", &objectName)
      .function("row(photo)", &row)
      .function("toCxt", &toCxt)
      .function("batchLattice(maxNodes)", &batchLattice)
      .function("incrementalLattice(maxNodes)", &incrementalLattice);
  emscripten::function("keysFor(descriptions, settings)", &keysFor);
  emscripten::function("contextOfKeys(keys, names)", &contextOfKeys);
  emscripten::function("readCxt(text)", &readCxt);
  emscripten::function("heapEnd", &heapEnd);
}

}  // namespace huetrail
