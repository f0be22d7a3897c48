// Photos cross in bulk, as their numbers in one array and their texts in another, each ended by a zero byte.
// web/catalogue/records.ts is the other side.
#include "wasm/catalogue/table.hpp"

namespace huetrail {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(JsRecords);

/// The one order of the fields, in both directions.
template <typename Wire>
void cross(Wire& wire, Facts& facts) {
  for (double* number : {&facts.width, &facts.height, &facts.latitude, &facts.longitude, &facts.millisecond,
                         &facts.offset, &facts.version})
    wire.number(*number);
  std::array<double, 3> others{facts.isBracketed ? 1.0 : 0.0, static_cast<double>(facts.values.size()),
                               static_cast<double>(facts.files.size())};
  for (double& number : others) wire.number(number);
  facts.isBracketed = others[0] != 0;
  facts.values.resize(others[1]);
  facts.files.resize(others[2]);
  for (std::string* text : {&facts.id, &facts.pictureHash, &facts.taken, &facts.rest}) wire.text(*text);
  for (std::string* text : {&facts.uncorrectedTaken, &facts.ownTaken, &facts.words}) wire.inwardText(*text);
  for (auto& [field, value] : facts.values) {
    wire.text(field);
    wire.text(value);
  }
  for (File& file : facts.files) {
    for (double* number : {&file.size, &file.modified}) wire.number(*number);
    for (std::string* text : {&file.root, &file.path, &file.hash, &file.rest}) wire.text(*text);
    wire.inwardText(file.foldedName);
  }
}

struct Inward {
  std::vector<double> numbers;
  std::vector<char> texts;
  std::size_t nextNumber = 0;
  std::size_t nextText = 0;

  void number(double& value) { value = numbers.at(nextNumber++); }
  void text(std::string& value) {
    value = &texts.at(nextText);
    nextText += value.size() + 1;
  }
  void inwardText(std::string& value) { text(value); }
};

struct Outward {
  std::vector<double> numbers;
  std::string texts;

  void number(double value) { numbers.push_back(value); }
  void text(const std::string& value) { texts.append(value.c_str(), value.size() + 1); }
  void inwardText(const std::string&) {}
};

/// The segment with other photos in some slots and none in others. Changes nothing.
Bytes edited(const Table& table, std::size_t number, const Indices& slots, const JsRecords& records,
             const Bytes& descriptionBytes, const Bytes& keyBytes, const Indices& emptied) {
  SegmentPhotos photos;
  if (number < table.catalogue.segmentCount()) photos = table.catalogue.segment(number).photos();
  const auto at = [&](std::size_t slot) -> auto& {
    photos.resize(std::max(photos.size(), slot + 1));
    return photos[slot];
  };
  Inward wire{readNumbers<double>(records["numbers"]), readRecords<char>(Bytes(records["texts"]))};
  const auto descriptions = readRecords<Description>(descriptionBytes);
  const auto keys = readRecords<PackedKey>(keyBytes);
  std::size_t next = 0;
  for (const std::size_t slot : readIndices(slots)) {
    cross(wire, at(slot).emplace(FiledPhoto{{}, descriptions.at(next), keys.at(next)}).facts);
    ++next;
  }
  for (const std::size_t slot : readIndices(emptied)) at(slot).reset();
  return toBytes<std::uint8_t>(segmentOf(photos));
}

Bytes toBytes(const std::string& text) { return huetrail::toBytes<char>(text); }

JsRecords records(const Table& table, const Indices& photos) {
  Outward wire;
  for (const PhotoIndex photo : readIndices(photos)) {
    Facts facts = table.catalogue.facts(photo);
    cross(wire, facts);
  }
  return JsRecords(object({{"numbers", copyOut<Numbers>(wire.numbers.data(), wire.numbers.size())},
                           {"texts", toBytes(wire.texts)}}));
}

/// Each ended by a zero byte.
Bytes ids(const Table& table, const Indices& photos) {
  Outward wire;
  for (const PhotoIndex photo : readIndices(photos))
    wire.text(unpackedHash(table.catalogue.text(photo, table.catalogue.row(photo).id)));
  return toBytes(wire.texts);
}

template <typename Record, typename RecordOf>
Bytes gathered(const Indices& photos, RecordOf recordOf) {
  std::vector<Record> records;
  for (const PhotoIndex photo : readIndices(photos)) records.push_back(recordOf(photo));
  return huetrail::toBytes<Record>(records);
}

Bytes descriptions(const Table& table, const Indices& photos) {
  return gathered<Description>(photos, [&](PhotoIndex photo) { return table.catalogue.description(photo); });
}

Bytes keys(const Table& table, const Indices& photos) {
  return gathered<PackedKey>(photos, [&](PhotoIndex photo) { return pack(table.catalogue.key(photo)); });
}

/// Width over height, as floats.
Bytes aspects(const Table& table, const Indices& photos) {
  return gathered<float>(photos, [&](PhotoIndex photo) {
    const Row& row = table.catalogue.row(photo);
    return static_cast<float>(static_cast<double>(row.width) / row.height);
  });
}

}  // namespace

void bindRecords(emscripten::class_<Table>& table) {
  emscripten::register_type<JsRecords>("{ numbers: Float64Array; texts: Uint8Array }");
  table.function("edited(number, slots, records, descriptions, keys, emptied)", &edited)
      .function("records(photos)", &records)
      .function("ids(photos)", &ids)
      .function("descriptions(photos)", &descriptions)
      .function("keys(photos)", &keys)
      .function("aspects(photos)", &aspects);
}

}  // namespace huetrail
