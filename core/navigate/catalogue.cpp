#include "core/navigate/catalogue.hpp"

namespace huetrail {

Labels Catalogue::labelsNamed(const std::vector<std::string>& names) {
  Labels labels;
  for (const std::string& name : names) {
    const auto known = context_.findLabel(name);
    labels.push_back(known ? *known : context_.addSeldomUsedLabel(name));
  }
  return united(labels, {});
}

const Labels& Catalogue::dateLabels(Taken taken) {
  if (taken) {
    const std::chrono::year_month_day date(std::chrono::floor<std::chrono::days>(*taken));
    taken = std::chrono::floor<std::chrono::hours>(*taken) - (date.day() - std::chrono::day(1));
  }
  Labels& labels = labelsByHour_[taken];
  if (labels.empty()) labels = labelsNamed(dateLabelNames(taken));
  return labels;
}

SourceIndex Catalogue::addSource(Source source) {
  sourceLabels_.push_back(labelsNamed(sourceLabelNames(source)));
  sources_.push_back(std::move(source));
  return static_cast<SourceIndex>(sources_.size() - 1);
}

std::vector<Labels> Catalogue::chooseKeys(std::span<const Description> descriptions,
                                          const KeySettings& settings) {
  std::vector<Labels> keys;
  for (const Description& description : descriptions) {
    keys.push_back(labelsOf(chooseKey(description.memberships, settings, context_)));
    context_.add(keys.back());
  }
  for (std::size_t added = 0; added < keys.size(); ++added) context_.removeLast();
  return keys;
}

void Catalogue::file(PhotoIndex photo, Labels key) {
  const auto [taken, source] = facts_[photo];
  const Labels& date = dateLabels(taken);
  key.insert(key.end(), date.begin(), date.end());
  context_.relabel(photo, united(std::move(key), sourceLabels_[source]));
  leftOut_.erase(photo);
  if (liesWithin(sources_[source], leftOutFolders_)) leftOut_.insert(photo);
}

void Catalogue::reserve(std::size_t photos) {
  descriptions_.reserve(photos);
  facts_.reserve(photos);
}

PhotoIndex Catalogue::add(const Description& description, Labels key, const Facts& facts) {
  const PhotoIndex photo = context_.add({});
  descriptions_.push_back(description);
  facts_.push_back(facts);
  file(photo, std::move(key));
  return photo;
}

void Catalogue::setFacts(PhotoIndex photo, const Facts& facts) {
  facts_[photo] = facts;
  file(photo, {key(photo).begin(), key(photo).end()});
}

void Catalogue::remove(PhotoIndex photo) { context_.remove(photo); }

void Catalogue::clear() {
  Catalogue empty;
  empty.leftOutFolders_ = std::move(leftOutFolders_);
  empty.era_ = era_ + 1;
  *this = std::move(empty);
}

void Catalogue::rekey(const KeySettings& settings) {
  Context refiled = Context::withLookLabels();
  context_.photos().forEach([&](PhotoIndex photo) {
    Labels key = labelsOf(chooseKey(descriptions_[photo].memberships, settings, refiled));
    refiled.add(key);
    file(photo, std::move(key));
  });
}

void Catalogue::leaveOut(std::vector<std::string> folders) {
  leftOutFolders_ = std::move(folders);
  leftOut_ = {};
  context_.photos().forEach([&](PhotoIndex photo) {
    if (liesWithin(sources_[facts_[photo].source], leftOutFolders_)) leftOut_.insert(photo);
  });
}

}  // namespace huetrail
