#include "core/lattice/context.hpp"

#include <functional>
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

Label Context::addLabel(std::string name, std::optional<Label> outer) {
  const Family& family = familyOfName(name);
  const auto label = static_cast<Label>(names_.size());
  labelByName_.emplace(name, label);
  names_.push_back(std::move(name));
  families_.push_back(&family);
  outers_.push_back(outer);
  sizes_.push_back(0);
  columns_.emplace_back();
  holders_.emplace_back();
  hasColumn_.push_back(family.isSparse ? 0 : 1);
  return label;
}

bool Context::isWithin(Label label, Label other) const {
  std::optional inner = label;
  while (inner && inner != other) inner = outers_[*inner];
  return inner.has_value();
}

std::span<const Label> Context::key(PhotoIndex photo) const {
  const Labels& row = rows_[photo];
  return {row.begin(),
          std::ranges::partition_point(row, [&](Label label) { return familyOf(label).isInKey; })};
}

void Context::addHolders(Label label, PhotoSet& photos) const {
  const bool hasLostSome = holders_[label].size() != sizes_[label];
  for (const PhotoIndex photo : holders_[label]) {
    if (!hasLostSome || (photo < rows_.size() && has(rows_[photo], label))) photos.insert(photo);
  }
}

void Context::makeColumn(Label label) const {
  addHolders(label, columns_[label]);
  holders_[label] = {};
  hasColumn_[label] = 1;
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
  for (const Label label : rows_[photo]) {
    columns_[label].erase(photo);
    --sizes_[label];
  }
  for (const Label label : labels) {
    if (hasColumn_[label] != 0) {
      columns_[label].insert(photo);
    } else if (!has(rows_[photo], label)) {
      holders_[label].push_back(photo);
    }
    ++sizes_[label];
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

std::vector<std::uint32_t> Context::counts(const PhotoSet& photos) const {
  // For most of the library, it is quicker to count the rest.
  const bool isMost = 2 * photos.size() > photos_.size();
  std::vector<std::uint32_t> counts(labelCount());
  (isMost ? photos_ - photos : photos).forEach([&](PhotoIndex photo) {
    for (const Label label : rows_[photo]) ++counts[label];
  });
  if (isMost) std::ranges::transform(sizes_, counts, counts.begin(), std::minus());
  return counts;
}

PhotoSet Context::havingAny(const Labels& labels) const {
  PhotoSet photos;
  for (const Label label : labels) {
    if (hasColumn_[label] != 0) {
      photos |= columns_[label];
    } else {
      addHolders(label, photos);
    }
  }
  return photos;
}

}  // namespace huetrail
