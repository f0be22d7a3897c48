#include "core/catalogue/catalogue.hpp"

namespace huetrail {
namespace {

bool isFolder(const Context& context, Label label) {
  static const Family& kFolders = familyNamed("folder");
  return &context.familyOf(label) == &kFolders;
}

}  // namespace

Label Catalogue::labelNamed(const std::string& name) {
  const auto known = context_.findLabel(name);
  if (known) return *known;
  ++revision_;
  const std::size_t slash = name.rfind('/');
  if (slash == std::string::npos || !familyOfName(name).isNested) return context_.addLabel(name);
  return context_.addLabel(name, labelNamed(name.substr(0, slash)));
}

const Labels& Catalogue::dateLabels(const std::optional<Date>& date) {
  Labels& labels = dateLabels_[dateLabelsNumber(date)];
  if (labels.empty()) {
    for (const std::string& name : dateLabelNames(date)) labels.push_back(labelNamed(name));
  }
  return labels;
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
  const Labels& date = dateLabels(dates_[photo]);
  const std::ptrdiff_t keySize = std::ssize(key);
  key.insert(key.end(), date.begin(), date.end());
  for (const GivenLabel& given : given_[photo]) {
    if (isTakenOff(photo, given.label)) continue;
    for (std::optional label = given.label; label; label = context_.outer(*label)) key.push_back(*label);
  }
  std::sort(key.begin() + keySize, key.end());
  key.erase(std::unique(key.begin() + keySize, key.end()), key.end());
  context_.relabel(photo, std::move(key));
  leftOut_.erase(photo);
  if (liesOnlyInLeftOut(photo)) leftOut_.insert(photo);
  ++revision_;
}

void Catalogue::refile(PhotoIndex photo) {
  if (context_.photos().contains(photo)) file(photo, {key(photo).begin(), key(photo).end()});
}

void Catalogue::reserve(std::size_t photos) {
  descriptions_.reserve(photos);
  dates_.reserve(photos);
  given_.reserve(photos);
}

PhotoIndex Catalogue::add(const Description& description, Labels key, Facts facts) {
  const PhotoIndex photo = context_.add({});
  descriptions_.push_back(description);
  dates_.push_back(facts.date);
  given_.push_back(std::move(facts.labels));
  file(photo, std::move(key));
  return photo;
}

void Catalogue::remove(PhotoIndex photo) {
  context_.remove(photo);
  given_[photo] = {};
  ++revision_;
}

void Catalogue::clear() {
  Catalogue empty;
  empty.leftOutFolders_ = std::move(leftOutFolders_);
  empty.revision_ = revision_ + 1;
  empty.era_ = era_ + 1;
  *this = std::move(empty);
}

void Catalogue::setFacts(PhotoIndex photo, const Facts& facts) {
  dates_[photo] = facts.date;
  std::erase_if(given_[photo], [&](GivenLabel given) { return context_.familyOf(given.label).isFact; });
  given_[photo].insert(given_[photo].end(), facts.labels.begin(), facts.labels.end());
  refile(photo);
}

void Catalogue::setLabels(PhotoIndex photo, const Family& family, const GivenLabels& labels) {
  std::erase_if(given_[photo], [&](GivenLabel given) { return &context_.familyOf(given.label) == &family; });
  given_[photo].insert(given_[photo].end(), labels.begin(), labels.end());
  labelled_[&family].insert(photo);
  refile(photo);
}

void Catalogue::setTakenOff(PhotoIndex photo, Labels labels) {
  takenOff_[photo] = std::move(labels);
  refile(photo);
}

void Catalogue::setList(Label label, std::vector<PhotoIndex> photos) {
  const PhotoSet before(lists_[label]);
  const PhotoSet after(photos);
  lists_[label] = std::move(photos);
  (before - after).forEach([&](PhotoIndex photo) {
    std::erase_if(given_[photo], [&](GivenLabel given) { return given.label == label; });
    refile(photo);
  });
  (after - before).forEach([&](PhotoIndex photo) {
    given_[photo].push_back({label});
    refile(photo);
  });
  ++revision_;
}

void Catalogue::redescribe(PhotoIndex photo, const Description& description, Labels key) {
  descriptions_[photo] = description;
  ++redescriptions_;
  file(photo, std::move(key));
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
    if (liesOnlyInLeftOut(photo)) leftOut_.insert(photo);
  });
  ++revision_;
}

bool Catalogue::isLeftOut(Label label) const {
  return isFolder(context_, label) && std::ranges::any_of(leftOutFolders_, [&](const std::string& folder) {
           return liesIn(valueOf(context_.nameOf(label)), folder);
         });
}

bool Catalogue::liesOnlyInLeftOut(PhotoIndex photo) const {
  if (leftOutFolders_.empty()) return false;
  bool hasCopy = false;
  for (const GivenLabel& given : given_[photo]) {
    if (!isFolder(context_, given.label)) continue;
    if (!isLeftOut(given.label)) return false;
    hasCopy = true;
  }
  return hasCopy;
}

bool Catalogue::isTakenOff(PhotoIndex photo, Label label) const {
  const auto labels = takenOff_.find(photo);
  return labels != takenOff_.end() &&
         std::ranges::any_of(labels->second, [&](Label off) { return context_.isWithin(label, off); });
}

PhotoSet Catalogue::awaiting(const Family& family) const {
  if (!family.comesLater) return {};
  const auto labelled = labelled_.find(&family);
  return labelled == labelled_.end() ? context_.photos() : context_.photos() - labelled->second;
}

std::span<const PhotoIndex> Catalogue::list(Label label) const {
  const auto found = lists_.find(label);
  return found == lists_.end() ? std::span<const PhotoIndex>() : found->second;
}

std::optional<std::chrono::local_seconds> Catalogue::moment(PhotoIndex photo) const {
  const auto& date = dates_[photo];
  return date && date->precision == Precision::kSecond ? std::optional(date->start) : std::nullopt;
}

int Catalogue::membership(PhotoIndex photo, Label label) const {
  const Family& family = context_.familyOf(label);
  if (family.isInKey) return descriptions_[photo].memberships[label];
  if (!family.isFuzzy) return has(context_.row(photo), label) ? kFullMembership : 0;
  int highest = 0;
  for (const GivenLabel& given : given_[photo]) {
    if (context_.isWithin(given.label, label) && !isTakenOff(photo, given.label))
      highest = std::max<int>(highest, given.membership);
  }
  return highest;
}

}  // namespace huetrail
