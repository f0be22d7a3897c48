// The formal context: which photo has which label, held by row and by column.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/describe/vocabulary.hpp"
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
/// The labels of the vocabulary among these. They come before all others.
inline std::span<const Label> lookPart(const Labels& labels) {
  return {labels.begin(), std::lower_bound(labels.begin(), labels.end(), kLookLabelCount)};
}

class Context {
 public:
  /// A context whose first labels are the vocabulary's, under the same numbers.
  static Context withLookLabels();

  /// Always a new label. Where names repeat, as they may in a .cxt file, the first is the one found.
  Label addLabel(std::string name);
  /// Its column is made when first asked for. A library may have nearly as many folders as photos, and a
  /// bitset for each would take memory by the square.
  Label addSeldomUsedLabel(std::string name);
  [[nodiscard]] std::optional<Label> findLabel(const std::string& name) const;
  [[nodiscard]] const std::string& nameOf(Label label) const { return names_[label]; }
  [[nodiscard]] std::size_t labelCount() const { return names_.size(); }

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
  [[nodiscard]] const PhotoSet& column(Label label) const {
    if (!hasColumn_[label]) makeColumn(label);
    return columns_[label];
  }

  /// The photos that have all these labels.
  [[nodiscard]] PhotoSet extent(const Labels& labels) const;
  /// The labels that all these photos have; every label for no photos.
  [[nodiscard]] Labels intent(const PhotoSet& photos) const;

 private:
  void makeColumn(Label label) const;

  std::vector<std::string> names_;
  std::unordered_map<std::string, Label> labelByName_;
  mutable std::vector<PhotoSet> columns_;
  mutable std::vector<bool> hasColumn_;
  std::vector<Labels> rows_;
  PhotoSet photos_;
};

}  // namespace huetrail
