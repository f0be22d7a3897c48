// The formal context: which photo has which label, held by column.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/describe/vocabulary.hpp"
#include "core/labels/families.hpp"
#include "core/lattice/photo_set.hpp"

namespace huetrail {

/// Labels in rising order, each once.
using Labels = std::vector<Label>;

Labels labelsOf(const Key& key);
/// The labels of both lists, which may be in any order.
Labels united(Labels some, const Labels& others);
inline bool has(const Labels& labels, Label label) {
  return std::binary_search(labels.begin(), labels.end(), label);
}

class Context {
 public:
  /// A context whose first labels are the vocabulary's, under the same numbers.
  static Context withLookLabels();

  /// Always a new label. Where names repeat, as they may in a .cxt file, the first is the one found.
  Label addLabel(std::string name, std::optional<Label> outer = std::nullopt);
  [[nodiscard]] std::optional<Label> findLabel(const std::string& name) const;
  [[nodiscard]] const std::string& nameOf(Label label) const { return columns_[label].name; }
  [[nodiscard]] std::size_t labelCount() const { return columns_.size(); }
  [[nodiscard]] const Family& familyOf(Label label) const { return *columns_[label].family; }
  /// The label that it is nested in.
  [[nodiscard]] std::optional<Label> outer(Label label) const { return columns_[label].outer; }
  /// Whether it is the other label, or nested in it at any depth.
  [[nodiscard]] bool isWithin(Label label, Label other) const;

  PhotoIndex add(const Labels& labels);
  /// The other photos keep their indices.
  void remove(PhotoIndex photo);
  /// Undoes the latest `add`, so that its index is used again.
  void removeLast(const Labels& labels);

  /// These three fill it 64 photos at a time. After `setPhotos`, the words there must be set again.
  void grow(std::size_t rowCount) { rowCount_ = std::max(rowCount_, rowCount); }
  void setPhotos(std::size_t at, PhotoSet::Word word) { photos_.setWord(at, word); }
  /// Bits of photos that are not there are dropped.
  void setWord(Label label, std::size_t at, PhotoSet::Word word);
  /// The number of rows that each column should make room for.
  void reserve(std::size_t rowCount) { reserved_ = rowCount; }

  [[nodiscard]] const PhotoSet& photos() const { return photos_; }
  /// One more than the highest index given out.
  [[nodiscard]] std::size_t rowCount() const { return rowCount_; }
  [[nodiscard]] bool has(PhotoIndex photo, Label label) const {
    return (word(label, photo / PhotoSet::kWordBits) & PhotoSet::bit(photo)) != 0;
  }
  /// It asks every column.
  [[nodiscard]] Labels row(PhotoIndex photo) const;
  /// How many photos have the label.
  [[nodiscard]] std::size_t size(Label label) const { return columns_[label].size; }
  /// That of a sparse family is made when first asked for: a bitset for every folder would take memory by
  /// the square of the library's size.
  [[nodiscard]] const PhotoSet& column(Label label) const {
    if (!columns_[label].hasBitset) makeBitset(label);
    return columns_[label].bitset;
  }

  /// The photos that have all these labels.
  [[nodiscard]] PhotoSet extent(const Labels& labels) const;
  /// The labels that all these photos have; every label for no photos.
  [[nodiscard]] Labels intent(const PhotoSet& photos) const;
  /// By label: how many of these photos, which must be here, have it.
  [[nodiscard]] std::vector<std::uint32_t> counts(const PhotoSet& photos) const;
  /// The photos that have any of these labels.
  [[nodiscard]] PhotoSet havingAny(const Labels& labels) const;

 private:
  struct PlacedWord {
    std::size_t at;
    PhotoSet::Word word;
  };
  struct Column {
    std::string name;
    const Family* family;
    std::optional<Label> outer;
    std::uint32_t size;
    mutable bool hasBitset;
    mutable PhotoSet bitset;
    /// Of a sparse family: its words that are not zero, in order.
    std::vector<PlacedWord> words;
  };

  [[nodiscard]] PhotoSet::Word word(Label label, std::size_t at) const;
  void makeBitset(Label label) const;

  std::vector<Column> columns_;
  std::unordered_map<std::string, Label> labelByName_;
  PhotoSet photos_;
  std::size_t rowCount_ = 0;
  std::size_t reserved_ = 0;
};

}  // namespace huetrail
