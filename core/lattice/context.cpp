#include "core/lattice/context.hpp"

#include <numeric>

namespace huetrail {

Labels labelsOf(const Key& key) {
  Labels labels;
  labels.reserve(key.count());
  for (Label label = 0; label < kLookLabelCount; ++label) {
    if (key[label]) labels.push_back(label);
  }
  return labels;
}

Labels united(Labels some, const Labels& others) {
  some.insert(some.end(), others.begin(), others.end());
  std::sort(some.begin(), some.end());
  some.erase(std::unique(some.begin(), some.end()), some.end());
  return some;
}

Context Context::withLookLabels() {
  Context context;
  for (Label label = 0; label < kLookLabelCount; ++label) context.addLabel(lookLabelName(label));
  return context;
}

Label Context::addLabel(std::string name) {
  const auto label = static_cast<Label>(names_.size());
  labelByName_.emplace(name, label);
  names_.push_back(std::move(name));
  columns_.emplace_back();
  hasColumn_.push_back(true);
  return label;
}

Label Context::addSeldomUsedLabel(std::string name) {
  const Label label = addLabel(std::move(name));
  hasColumn_[label] = false;
  return label;
}

void Context::makeColumn(Label label) const {
  photos_.forEach([&](PhotoIndex photo) {
    if (has(rows_[photo], label)) columns_[label].insert(photo);
  });
  hasColumn_[label] = true;
}

std::optional<Label> Context::findLabel(const std::string& name) const {
  const auto found = labelByName_.find(name);
  return found == labelByName_.end() ? std::nullopt : std::optional(found->second);
}

PhotoIndex Context::add(Labels labels) {
  const auto photo = static_cast<PhotoIndex>(rows_.size());
  rows_.emplace_back();
  photos_.insert(photo);
  relabel(photo, std::move(labels));
  return photo;
}

void Context::relabel(PhotoIndex photo, Labels labels) {
  for (const Label label : rows_[photo]) columns_[label].erase(photo);
  for (const Label label : labels) {
    if (hasColumn_[label]) columns_[label].insert(photo);
  }
  rows_[photo] = std::move(labels);
}

void Context::remove(PhotoIndex photo) {
  relabel(photo, {});
  photos_.erase(photo);
}

void Context::removeLast() {
  remove(static_cast<PhotoIndex>(rows_.size() - 1));
  rows_.pop_back();
}

PhotoSet Context::extent(const Labels& labels) const {
  PhotoSet photos = photos_;
  for (const Label label : labels) photos &= column(label);
  return photos;
}

Labels Context::intent(const PhotoSet& photos) const {
  if (photos.empty()) {
    Labels all(labelCount());
    std::iota(all.begin(), all.end(), 0);
    return all;
  }
  Labels shared = rows_[photos.first()];
  std::erase_if(shared, [&](Label label) { return !photos.isSubsetOf(column(label)); });
  return shared;
}

}  // namespace huetrail
