// Filing photos and labelling them. The pages made from them are bound in catalogue/navigator.cpp.
#include "core/catalogue/catalogue.hpp"

#include <cmath>

#include "core/image/reduce.hpp"
#include "core/lattice/packed_key.hpp"
#include "wasm/key_settings.hpp"

namespace huetrail {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(JsSize);

/// Many photos' labels in one array: each photo's count, then its labels.
class LabelLists {
 public:
  explicit LabelLists(const Indices& lists) : numbers_(readIndices(lists)) {}

  GivenLabels next() {
    GivenLabels labels(numbers_.at(at_++));
    for (GivenLabel& given : labels) given = {numbers_.at(at_++)};
    return labels;
  }

 private:
  std::vector<std::uint32_t> numbers_;
  std::size_t at_ = 0;
};

Bytes chooseKeys(Catalogue& catalogue, const Bytes& descriptions, const Settings& settings) {
  std::vector<PackedKey> keys;
  for (const Labels& key :
       catalogue.chooseKeys(readRecords<Description>(descriptions), readSettings(settings)))
    keys.push_back(pack(key));
  return toBytes<PackedKey>(keys);
}

/// `dateLines` holds a line for each photo, empty for one without a date.
void add(Catalogue& catalogue, const Bytes& descriptionBytes, const Bytes& keyBytes, const Bytes& dateLines,
         const Indices& labelLists) {
  const auto descriptions = readRecords<Description>(descriptionBytes);
  const auto keys = readRecords<PackedKey>(keyBytes);
  const auto text = readRecords<char>(dateLines);
  LabelLists labels(labelLists);
  std::string_view lines(text.data(), text.size());
  for (std::size_t i = 0; i < descriptions.size(); ++i) {
    const std::string_view date = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(std::min(lines.size(), date.size() + 1));
    catalogue.add(descriptions[i], unpack(keys.at(i)), {parseDate(date), labels.next()});
  }
}

void setFacts(Catalogue& catalogue, PhotoIndex photo, const std::string& date, const Indices& labelList) {
  catalogue.setFacts(photo, {parseDate(date), LabelLists(labelList).next()});
}

/// `memberships` has a number from 0 to 1 for each label in turn.
void setLabels(Catalogue& catalogue, const std::string& family, const Indices& photos,
               const Indices& labelLists, const Numbers& memberships) {
  const auto degrees = emscripten::convertJSArrayToNumberVector<double>(memberships);
  LabelLists lists(labelLists);
  std::size_t next = 0;
  for (const PhotoIndex photo : readIndices(photos)) {
    GivenLabels labels = lists.next();
    for (GivenLabel& given : labels)
      given.membership = std::lround(std::clamp(degrees.at(next++), 0.0, 1.0) * kFullMembership);
    catalogue.setLabels(photo, familyNamed(family), labels);
  }
}

void setTakenOff(Catalogue& catalogue, PhotoIndex photo, const Indices& labels) {
  catalogue.setTakenOff(photo, readIndices(labels));
}

void setList(Catalogue& catalogue, Label label, const Indices& photos) {
  catalogue.setList(label, readIndices(photos));
}

void redescribe(Catalogue& catalogue, PhotoIndex photo, const Bytes& description, const Bytes& key) {
  catalogue.redescribe(photo, readRecords<Description>(description).at(0),
                       unpack(readRecords<PackedKey>(key).at(0)));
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
  for (const PhotoIndex photo : readIndices(photos)) keys.push_back(pack(catalogue.key(photo)));
  return toBytes<PackedKey>(keys);
}

/// The names of the labels from this one on, in the order of their numbers.
Strings labelNames(const Catalogue& catalogue, Label first) {
  std::vector<std::string> names;
  for (Label label = first; label < catalogue.context().labelCount(); ++label)
    names.push_back(catalogue.context().nameOf(label));
  return toStrings(names);
}

/// For the same labels: the label that each is nested in, or else itself.
Indices outerLabels(const Catalogue& catalogue, Label first) {
  Labels outers;
  for (Label label = first; label < catalogue.context().labelCount(); ++label)
    outers.push_back(catalogue.context().outer(label).value_or(label));
  return toIndices(outers);
}

bool pathLiesIn(const std::string& inner, const std::string& outer) { return liesIn(inner, outer); }

JsSize fitSize(int width, int height, int side) {
  const Size size = fitWithin({width, height}, side);
  return JsSize(object({{"width", emscripten::val(size.width)}, {"height", emscripten::val(size.height)}}));
}

}  // namespace

EMSCRIPTEN_BINDINGS(catalogue) {
  registerTypedArrays();
  registerKeySettings();
  emscripten::register_type<JsSize>("{ width: number; height: number }");
  emscripten::constant("descriptionBytes", sizeof(Description));
  emscripten::constant("keyBytes", sizeof(PackedKey));
  emscripten::function("liesIn(inner, outer)", &pathLiesIn);
  emscripten::function("fitWithin(width, height, side)", &fitSize);
  emscripten::class_<Catalogue>("Catalogue")
      .constructor()
      .function("labelNamed(name)", &Catalogue::labelNamed)
      .function("labelNames(first)", &labelNames)
      .function("outerLabels(first)", &outerLabels)
      .function("isLeftOut(label)", &Catalogue::isLeftOut)
      .function("chooseKeys(descriptions, settings)", &chooseKeys)
      .function("reserve(photos)", &Catalogue::reserve)
      .function("add(descriptions, keys, dateLines, labelLists)", &add)
      .function("remove(photo)", &Catalogue::remove)
      .function("clear", &Catalogue::clear)
      .function("setFacts(photo, date, labelList)", &setFacts)
      .function("setLabels(family, photos, labelLists, memberships)", &setLabels)
      .function("setTakenOff(photo, labels)", &setTakenOff)
      .function("setList(label, photos)", &setList)
      .function("redescribe(photo, description, key)", &redescribe)
      .function("rekey(settings)", &rekey)
      .function("leaveOut(folders)", &leaveOut)
      .function("descriptions(photos)", &descriptionsOf)
      .function("keys(photos)", &keysOf);
}

}  // namespace huetrail
