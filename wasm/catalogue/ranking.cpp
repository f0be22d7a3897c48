// Gives the ranker the photos' vectors and traits, and reads palettes and stacks from it.
#include <cmath>

#include "core/rank/ranker.hpp"
#include "wasm/main_colours.hpp"
#include "wasm/typed_arrays.hpp"

namespace huetrail {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(MaybeRecord);
EMSCRIPTEN_DECLARE_VAL_TYPE(RecordList);
EMSCRIPTEN_DECLARE_VAL_TYPE(StackList);

/// Nothing unless the bytes are exactly one record.
template <typename Record>
std::optional<Record> readRecord(const val& bytes) {
  if (bytes.isUndefined() || bytes["length"].as<std::size_t>() != sizeof(Record)) return std::nullopt;
  return readRecords<Record>(Bytes(bytes))[0];
}

/// What is unknown is NaN or empty.
struct ShotFacts {
  double moment = 0;
  double ownMoment = 0;
  std::string camera;
  std::string pictureHash;
  std::string extension;
  int width = 0;
  int height = 0;
  double bytes = 0;
  int facts = 0;
  bool isScreenshot = false;
  bool isBracketed = false;
};

Shot shotOf(const ShotFacts& facts) {
  const auto known = [](double number) { return std::isnan(number) ? std::nullopt : std::optional(number); };
  const auto hashed = [](const std::string& text) {
    return text.empty() ? 0 : std::hash<std::string>()(text);
  };
  return {.moment = known(facts.moment),
          .ownMoment = known(facts.ownMoment),
          .camera = hashed(facts.camera),
          .data = hashed(facts.pictureHash),
          .size = {facts.width, facts.height},
          .bytes = facts.bytes,
          .facts = facts.facts,
          .encoding = encodingOf(facts.extension),
          .isScreenshot = facts.isScreenshot,
          .isBracketed = facts.isBracketed};
}

void setTraits(Ranker& ranker, PhotoIndex photo, const MaybeRecord& record, const ShotFacts& facts) {
  if (const auto traits = readRecord<Traits>(record)) ranker.setTraits(photo, *traits, shotOf(facts));
}

void setShot(Ranker& ranker, PhotoIndex photo, const ShotFacts& facts) {
  ranker.setShot(photo, shotOf(facts));
}

void chooseStacks(Ranker& ranker, const Indices& apart, const Indices& keepers) {
  ranker.chooseStacks(PhotoSet(readIndices(apart)), readIndices(keepers));
}

/// Without the photos that are left out.
StackList stacksOf(Ranker& ranker) {
  const PhotoSet visible = ranker.catalogue().visible();
  auto list = val::array();
  for (auto [members, isBurst] : ranker.stacks().all()) {
    std::erase_if(members, [&](PhotoIndex photo) { return !visible.contains(photo); });
    if (members.size() < 2) continue;
    auto stack = val::object();
    stack.set("members", toIndices(members));
    stack.set("isBurst", isBurst);
    list.call<void>("push", stack);
  }
  return StackList(list);
}

PhotoColours mainColoursOf(Ranker& ranker, PhotoIndex photo) {
  return toPhotoColours(ranker.swatches(photo));
}

void setVector(Ranker& ranker, const std::string& model, PhotoIndex photo, const MaybeRecord& record) {
  if (const auto vector = readRecord<SubjectVector>(record)) ranker.vectors().set(model, photo, *vector);
}

void settleVectors(Ranker& ranker) { ranker.vectors().settle(); }

void setShortVectors(Ranker& ranker, const Bytes& gists) {
  ranker.vectors().setGists(readRecords<Gist>(gists));
}

Bytes shortVectorsOf(const RecordList& records) {
  Vectors vectors;
  std::vector<Gist> gists(records["length"].as<std::size_t>());
  for (PhotoIndex photo = 0; photo < gists.size(); ++photo) {
    if (const auto vector = readRecord<SubjectVector>(records[photo])) vectors.set("", photo, *vector);
  }
  vectors.settle();
  for (PhotoIndex photo = 0; photo < gists.size(); ++photo) {
    if (const Gist* gist = vectors.gist(photo)) gists[photo] = *gist;
  }
  return toBytes<Gist>(gists);
}

bool descriptionsLookTheSame(const MaybeRecord& a, const MaybeRecord& b) {
  const auto first = readRecord<Description>(a);
  const auto second = readRecord<Description>(b);
  return first && second && looksTheSame(*first, *second);
}

}  // namespace

EMSCRIPTEN_BINDINGS(ranking) {
  registerPhotoColours();
  emscripten::register_type<MaybeRecord>("Uint8Array | undefined");
  emscripten::register_type<RecordList>("(Uint8Array | undefined)[]");
  emscripten::register_type<StackList>("{ members: Uint32Array<ArrayBuffer>; isBurst: boolean }[]");
  emscripten::value_object<ShotFacts>("ShotFacts")
      .field("moment", &ShotFacts::moment)
      .field("ownMoment", &ShotFacts::ownMoment)
      .field("camera", &ShotFacts::camera)
      .field("pictureHash", &ShotFacts::pictureHash)
      .field("extension", &ShotFacts::extension)
      .field("isScreenshot", &ShotFacts::isScreenshot)
      .field("isBracketed", &ShotFacts::isBracketed)
      .field("width", &ShotFacts::width)
      .field("height", &ShotFacts::height)
      .field("bytes", &ShotFacts::bytes)
      .field("facts", &ShotFacts::facts);
  emscripten::class_<Ranker>("Ranker")
      .constructor<const Catalogue&>()
      .function("setTraits(photo, record, facts)", &setTraits)
      .function("setShot(photo, facts)", &setShot)
      .function("chooseStacks(apart, keepers)", &chooseStacks)
      .function("stacks", &stacksOf)
      .function("mainColours(photo)", &mainColoursOf)
      .function("setVector(model, photo, record)", &setVector)
      .function("settleVectors", &settleVectors)
      .function("setShortVectors(gists)", &setShortVectors);
  emscripten::function("shortVectorsOf(records)", &shortVectorsOf);
  emscripten::function("looksTheSame(a, b)", &descriptionsLookTheSame);
}

}  // namespace huetrail
