// Filing photos. The pages made from them are bound in catalogue/navigator.cpp.
#include "core/navigate/catalogue.hpp"

#include <cmath>

#include "core/lattice/packed_key.hpp"
#include "wasm/key_settings.hpp"

namespace huetrail {
namespace {

/// `seconds` is NaN for a photo without a date.
Facts factsOf(double seconds, SourceIndex source) {
  if (std::isnan(seconds)) return {std::nullopt, source};
  return {std::chrono::local_seconds(std::chrono::seconds(std::llround(seconds))), source};
}

SourceIndex addSource(Catalogue& catalogue, const std::string& camera, const Strings& folders) {
  return catalogue.addSource({camera, readStrings(folders)});
}

Bytes chooseKeys(Catalogue& catalogue, const Bytes& descriptions, const Settings& settings) {
  std::vector<PackedKey> keys;
  for (const Labels& key :
       catalogue.chooseKeys(readRecords<Description>(descriptions), readSettings(settings)))
    keys.push_back(pack(key));
  return toBytes<PackedKey>(keys);
}

void add(Catalogue& catalogue, const Bytes& descriptionBytes, const Bytes& keyBytes, const Numbers& seconds,
         const Indices& sourceIndices) {
  const auto descriptions = readRecords<Description>(descriptionBytes);
  const auto keys = readRecords<PackedKey>(keyBytes);
  const auto taken = emscripten::convertJSArrayToNumberVector<double>(seconds);
  const auto sources = readIndices(sourceIndices);
  for (std::size_t i = 0; i < sources.size(); ++i)
    catalogue.add(descriptions.at(i), unpack(keys.at(i)), factsOf(taken.at(i), sources[i]));
}

void setFacts(Catalogue& catalogue, PhotoIndex photo, double seconds, SourceIndex source) {
  catalogue.setFacts(photo, factsOf(seconds, source));
}

void rekey(Catalogue& catalogue, const Settings& settings) { catalogue.rekey(readSettings(settings)); }

void leaveOut(Catalogue& catalogue, const Strings& folders) { catalogue.leaveOut(readStrings(folders)); }

Bytes descriptionsOf(const Catalogue& catalogue, const Indices& photos) {
  std::vector<Description> descriptions;
  for (const PhotoIndex photo : readIndices(photos)) descriptions.push_back(catalogue.description(photo));
  return toBytes<Description>(descriptions);
}

Bytes keysOf(const Catalogue& catalogue, const Indices& photos) {
  std::vector<PackedKey> keys;
  for (const PhotoIndex photo : readIndices(photos)) keys.push_back(pack(catalogue.context().row(photo)));
  return toBytes<PackedKey>(keys);
}

}  // namespace

EMSCRIPTEN_BINDINGS(catalogue) {
  registerTypedArrays();
  registerKeySettings();
  emscripten::class_<Catalogue>("Catalogue")
      .constructor()
      .function("addSource(camera, folders)", &addSource)
      .function("chooseKeys(descriptions, settings)", &chooseKeys)
      .function("add(descriptions, keys, seconds, sources)", &add)
      .function("setFacts(photo, seconds, source)", &setFacts)
      .function("remove(photo)", &Catalogue::remove)
      .function("reserve", &Catalogue::reserve)
      .function("clear", &Catalogue::clear)
      .function("rekey(settings)", &rekey)
      .function("leaveOut(folders)", &leaveOut)
      .function("descriptions(photos)", &descriptionsOf)
      .function("keys(photos)", &keysOf);
}

}  // namespace huetrail
