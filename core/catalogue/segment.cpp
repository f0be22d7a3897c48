#include "core/catalogue/segment.hpp"

#include "core/labels/seasons.hpp"

namespace huetrail {
namespace {

constexpr std::string_view kHexDigits = "0123456789abcdef";
/// No UTF-8 text has this byte.
constexpr char kPackedMark = '\xff';

std::int16_t narrowed(double number) {
  return std::abs(number) <= INT16_MAX ? static_cast<std::int16_t>(number) : Row::kUnknown;
}

double widened(std::int16_t number) { return number == Row::kUnknown ? NAN : number; }

Row rowOf(const Facts& facts, TextsWriter& texts) {
  const PackedDate date = packDate(parseDate(facts.taken));
  return {.date = date,
          .uncorrectedDate = packDate(parseDate(facts.uncorrectedTaken)),
          .ownDate = packDate(parseDate(facts.ownTaken)),
          .latitude = facts.latitude,
          .longitude = facts.longitude,
          .width = static_cast<std::uint32_t>(std::fmin(std::fmax(facts.width, 1), INT32_MAX)),
          .height = static_cast<std::uint32_t>(std::fmin(std::fmax(facts.height, 1), INT32_MAX)),
          .id = texts.add(packedHash(facts.id)),
          .pictureHash = texts.add(packedHash(facts.pictureHash)),
          .oddDate = dateText(unpackDate(date)) == facts.taken ? 0 : texts.add(facts.taken),
          .words = texts.add(facts.words),
          .rest = texts.add(facts.rest),
          .millisecond = narrowed(facts.millisecond),
          .offset = narrowed(facts.offset),
          .version = narrowed(facts.version),
          .isBracketed = facts.isBracketed,
          .spare = 0};
}

void label(std::size_t slot, const FiledPhoto& photo, LabelBlockWriter& labels) {
  static const Context kVocabulary = Context::withLookLabels();
  for (const Label label : unpack(photo.key)) labels.mark(slot, kVocabulary.nameOf(label));
  const std::optional<Date> date = parseDate(photo.facts.taken);
  for (const std::string& name : dateLabelNames(date)) labels.mark(slot, name);
  std::string_view town;
  for (const File& file : photo.facts.files) labels.give(slot, "folder:" + std::string(folderOf(file.path)));
  for (const auto& [field, value] : photo.facts.values) {
    const auto family = std::ranges::find(families(), field, &Family::fact);
    labels.give(slot,
                std::string(family == families().end() ? field : family->name).append(":").append(value));
    if (field == "town") town = value;
  }
  for (const std::string& name : seasonLabelNames(date, isSouthern(photo.facts.latitude, town)))
    labels.mark(slot, name);
}

}  // namespace

std::string packedHash(std::string_view hash) {
  if (hash.empty() || hash.size() % 2 != 0) return std::string(hash);
  std::string packed(1 + hash.size() / 2, '\0');
  packed[0] = kPackedMark;
  for (std::size_t at = 0; at < hash.size(); ++at) {
    const char digit = hash[at];
    const bool isLetter = digit >= 'a' && digit <= 'f';
    if (!isLetter && (digit < '0' || digit > '9')) return std::string(hash);
    packed[1 + at / 2] =
        static_cast<char>(packed[1 + at / 2] * 16 + (isLetter ? digit - 'a' + 10 : digit - '0'));
  }
  return packed;
}

std::string unpackedHash(std::string_view packed) {
  if (!packed.starts_with(kPackedMark)) return std::string(packed);
  std::string hash(2 * (packed.size() - 1), '0');
  for (std::size_t at = 0; at < hash.size(); ++at)
    hash[at] = kHexDigits[static_cast<std::uint8_t>(packed[1 + at / 2]) >> (at % 2 == 0 ? 4 : 0) & 15];
  return hash;
}

Stored segmentOf(const SegmentPhotos& photos) {
  std::array<PhotoSet::Word, kSegmentWords> occupied{};
  std::vector<Row> rows(photos.size());
  std::vector<Description> descriptions(photos.size());
  std::vector<PackedKey> keys(photos.size());
  std::vector<std::uint32_t> fileEnds;
  std::vector<FileRow> files;
  TextsWriter texts;
  texts.add("");
  LabelBlockWriter labels;
  for (std::size_t slot = 0; slot < photos.size(); ++slot) {
    if (const auto& photo = photos[slot]) {
      occupied[slot / PhotoSet::kWordBits] |= PhotoSet::bit(slot);
      rows[slot] = rowOf(photo->facts, texts);
      descriptions[slot] = photo->description;
      keys[slot] = photo->key;
      for (const File& file : photo->facts.files) {
        files.push_back({file.size, file.modified, texts.add(file.root),
                         texts.add(std::string(fileNameOf(file.path))), texts.add(file.foldedName),
                         texts.add(packedHash(file.hash)), texts.add(file.rest), 0});
      }
      label(slot, *photo, labels);
    }
    fileEnds.push_back(files.size());
  }
  Stored stored;
  appendArray(stored, occupied);
  appendArray(stored, rows);
  appendArray(stored, descriptions);
  appendArray(stored, keys);
  appendArray(stored, fileEnds);
  appendArray(stored, files);
  texts.appendTo(stored);
  labels.appendTo(stored);
  return stored;
}

Segment::Segment(Stored stored) : stored_(std::move(stored)) {
  StoredView bytes = stored_;
  occupied_ = takeArray<PhotoSet::Word>(bytes);
  rows_ = takeArray<Row>(bytes);
  descriptions_ = takeArray<Description>(bytes);
  keys_ = takeArray<PackedKey>(bytes);
  fileEnds_ = takeArray<std::uint32_t>(bytes);
  files_ = takeArray<FileRow>(bytes);
  texts_ = Texts(bytes);
  labels_ = LabelBlock(bytes);
}

std::string Segment::pathOf(std::size_t slot, std::size_t file) const {
  std::string path(valueOf(labels_.names()[labels_.given(slot)[file].name]));
  return path.append(path.empty() ? "" : "/").append(texts_[files(slot)[file].name]);
}

Facts Segment::facts(std::size_t slot) const {
  const Row& row = rows_[slot];
  const auto text = [&](TextNumber number) { return std::string(texts_[number]); };
  Facts facts{.id = unpackedHash(texts_[row.id]),
              .pictureHash = unpackedHash(texts_[row.pictureHash]),
              .taken = row.oddDate != 0 ? text(row.oddDate) : dateText(unpackDate(row.date)),
              .words = text(row.words),
              .rest = text(row.rest),
              .width = static_cast<double>(row.width),
              .height = static_cast<double>(row.height),
              .latitude = row.latitude,
              .longitude = row.longitude,
              .millisecond = widened(row.millisecond),
              .offset = widened(row.offset),
              .version = widened(row.version),
              .isBracketed = row.isBracketed != 0};
  const auto dateOf = [&](PackedDate date) {
    return date == row.date ? facts.taken : dateText(unpackDate(date));
  };
  facts.uncorrectedTaken = dateOf(row.uncorrectedDate);
  facts.ownTaken = dateOf(row.ownDate);
  for (const FileRow& file : files(slot)) {
    facts.files.push_back({text(file.root), pathOf(slot, facts.files.size()), text(file.foldedName),
                           unpackedHash(texts_[file.hash]), text(file.rest), file.size, file.modified});
  }
  for (const GivenLabel given : labels_.given(slot).subspan(facts.files.size())) {
    const std::string_view name = labels_.names()[given.name];
    const std::string_view field = familyOfName(name).fact;
    facts.values.emplace_back(field.empty() ? name.substr(0, name.find(':')) : field, valueOf(name));
  }
  return facts;
}

SegmentPhotos Segment::photos() const {
  SegmentPhotos photos(size());
  for (std::size_t slot = 0; slot < size(); ++slot) {
    if (rows_[slot].id != 0) photos[slot] = {facts(slot), descriptions_[slot], keys_[slot]};
  }
  return photos;
}

}  // namespace huetrail
