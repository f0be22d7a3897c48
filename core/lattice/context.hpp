// The formal context: which photo has which label, held by row and by column.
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
  [[nodiscard]] const std::string& nameOf(Label label) const { return names_[label]; }
  [[nodiscard]] std::size_t labelCount() const { return names_.size(); }
  [[nodiscard]] const Family& familyOf(Label label) const { return *families_[label]; }
  /// The label that it is nested in.
  [[nodiscard]] std::optional<Label> outer(Label label) const { return outers_[label]; }
  /// Whether it is the other label, or nested in it at any depth.
  [[nodiscard]] bool isWithin(Label label, Label other) const;

  PhotoIndex add(Labels labels);
  void relabel(PhotoIndex photo, Labels labels);
  /// The other photos keep their indices.
  void remove(PhotoIndex photo);
  /// Undoes the latest `add`, so that its index is used again.
  void removeLast();

  [[nodiscard]] const PhotoSet& photos() const { return photos_; }
  /// One more than the highest index given out.
  [[nodiscard]] std::size_t rowCount() const { return rows_.size(); }
  [[nodiscard]] const Labels& row(PhotoIndex photo) const { return rows_[photo]; }
  /// The start of the row: its labels of the vocabulary.
  [[nodiscard]] std::span<const Label> key(PhotoIndex photo) const;
  /// That of a sparse family is made when first asked for: a bitset for every folder would take memory by
  /// the square of the library's size.
  [[nodiscard]] const PhotoSet& column(Label label) const {
    if (hasColumn_[label] == 0) makeColumn(label);
    return columns_[label];
  }

  /// The photos that have all these labels.
  [[nodiscard]] PhotoSet extent(const Labels& labels) const;
  /// The labels that all these photos have; every label for no photos.
  [[nodiscard]] Labels intent(const PhotoSet& photos) const;
  /// By label: how many of these photos have it.
  [[nodiscard]] std::vector<std::uint32_t> counts(const PhotoSet& photos) const;
  /// The photos that have any of these labels.
  [[nodiscard]] PhotoSet havingAny(const Labels& labels) const;

 private:
  void addHolders(Label label, PhotoSet& photos) const;
  void makeColumn(Label label) const;

  std::vector<std::string> names_;
  std::vector<const Family*> families_;
  std::vector<std::optional<Label>> outers_;
  std::vector<std::uint32_t> sizes_;
  std::unordered_map<std::string, Label> labelByName_;
  mutable std::vector<PhotoSet> columns_;
  mutable std::vector<std::uint8_t> hasColumn_;
  /// Until a label has a column: the photos that were given it. Some may have lost it since.
  mutable std::vector<std::vector<PhotoIndex>> holders_;
  std::vector<Labels> rows_;
  PhotoSet photos_;
};

}  // namespace huetrail
