// An event is a run of whole days. Two days belong together for the sake of a folder or a place that they
// share, and all that was saved between them comes along, so no stray picture parts a trip.
#include "core/views/events.hpp"

#include <utility>

#include "core/views/homes.hpp"

namespace huetrail {
namespace {

constexpr std::size_t kFewestPhotos = 8;
/// A place names an event if it has this share of the photos, and a folder if the event has this share of it.
constexpr double kNamingShare = 0.6;
/// A folder must also hold this much of the event, without the photos that tell nothing of what it was.
constexpr double kLeastFolderShare = 0.3;
/// A trip may have two days in a row without a photo.
constexpr int kLongestPause = 3;
/// A longer stay in one country is everyday life. A folder of more days than the second is no occasion's.
constexpr int kLongestStay = 28;
constexpr int kLongestTrip = 90;

constexpr std::array<std::string_view, 24> kCommonNames{
    "dcim",      "camera",   "camera roll", "camera uploads",  "pictures", "my pictures",
    "my photos", "images",   "my images",   "originals",       "takeout",  "backup",
    "backups",   "download", "downloads",   "screenshots",     "sent",     "received",
    "messenger", "signal",   "telegram",    "telegram images", "whatsapp", "whatsapp images"};

using Counts = std::map<Label, std::size_t>;

struct Day {
  std::size_t from;
  std::size_t to;
  int number;
  /// The folders that say something, with every copy counted.
  Counts folders = {};
  /// The commonest of them that is of one occasion.
  std::optional<Label> occasion = {};
  Counts towns = {};
  std::optional<Label> country = {};
  std::optional<bool> isAway = {};
};

std::optional<Label> commonest(const Counts& counts) {
  if (counts.empty()) return std::nullopt;
  return std::ranges::max_element(counts, {}, &Counts::value_type::second)->first;
}

class Finding {
 public:
  Finding(const Catalogue& catalogue, std::span<const PhotoIndex> photos)
      : catalogue_(&catalogue),
        context_(&catalogue.context()),
        photos_(photos),
        folders_(context_->labelCount()) {
    gatherDays();
    describeDays();
  }

  [[nodiscard]] std::vector<Event> events() const {
    std::vector<bool> goesOn(days_.size());
    joinByFolder(goesOn);
    joinByPlace(goesOn);
    std::vector<Event> events;
    for (std::size_t first = 0, last = 0; last < days_.size(); ++last) {
      if (goesOn[last]) continue;
      const auto run = std::span(days_).subspan(first, last + 1 - first);
      first = last + 1;
      if (run.back().to - run.front().from < kFewestPhotos) continue;
      const bool isTrip = std::ranges::any_of(run, [](const Day& day) { return day.isAway == true; });
      if (std::string name = nameOf(run); !name.empty())
        events.push_back({run.front().from, run.back().to, std::move(name), isTrip});
    }
    return events;
  }

 private:
  struct Folder {
    std::optional<bool> isTelling;
    /// The day of each of its photos, in the list's order.
    std::vector<int> days;

    /// A few photos with a wrong date do not count against it.
    [[nodiscard]] bool isOccasion() const {
      return std::abs(days[days.size() / 10] - days[days.size() - 1 - days.size() / 10]) <= kLongestTrip;
    }
  };

  [[nodiscard]] std::string ownName(Label label) const {
    return std::string(fileNameOf(valueOf(context_->nameOf(label))));
  }

  void gatherDays() {
    const Family& towns = familyNamed("town");
    for (std::size_t at = 0; at < photos_.size(); ++at) {
      const PhotoIndex photo = photos_[at];
      const auto date = catalogue_->date(photo);
      if (!date || date->precision < Precision::kDay) continue;
      const int number = std::chrono::floor<std::chrono::days>(date->start).time_since_epoch().count();
      if (days_.empty() || days_.back().number != number) days_.push_back({at, at, number});
      Day& day = days_.back();
      day.to = at + 1;
      if (const auto town = catalogue_->fact(photo, towns)) ++day.towns[*town];
      for (std::size_t file = 0; file < catalogue_->files(photo).size(); ++file) {
        const Label label = catalogue_->folder(photo, file);
        Folder& folder = folders_[label];
        if (!folder.isTelling)
          folder.isTelling = !catalogue_->isLeftOut(label) && !saysNothing(ownName(label));
        if (!*folder.isTelling) continue;
        folder.days.push_back(number);
        ++day.folders[label];
      }
    }
  }

  void describeDays() {
    const Homes homes(*catalogue_);
    const Family& towns = familyNamed("town");
    for (Day& day : days_) {
      Counts occasions = day.folders;
      std::erase_if(occasions, [&](const auto& each) { return !folders_[each.first].isOccasion(); });
      day.occasion = commonest(occasions);
      const auto town = commonest(day.towns);
      if (!town) continue;
      day.country = townLevel(*context_, *town, 1);
      day.isAway = homes.isAway(*std::ranges::find(
          photos_.subspan(day.from), town, [&](PhotoIndex photo) { return catalogue_->fact(photo, towns); }));
    }
  }

  [[nodiscard]] int daysBetween(std::size_t a, std::size_t b) const {
    return std::abs(days_[a].number - days_[b].number);
  }

  void joinByFolder(std::vector<bool>& goesOn) const {
    std::map<Label, std::size_t> lastDay;
    for (std::size_t day = 0; day < days_.size(); ++day) {
      for (const auto& [label, count] : days_[day].folders) {
        if (!folders_[label].isOccasion()) continue;
        const std::size_t last = std::exchange(lastDay.try_emplace(label, day).first->second, day);
        if (daysBetween(last, day) <= kLongestPause)
          std::fill(goesOn.begin() + last, goesOn.begin() + day, true);
      }
    }
  }

  [[nodiscard]] bool areOfOneStay(std::size_t before, std::size_t after) const {
    const Day& a = days_[before];
    const Day& b = days_[after];
    const bool areNamedApart = a.occasion && b.occasion && ownName(*a.occasion) != ownName(*b.occasion);
    if (a.isAway != b.isAway || areNamedApart) return false;
    if (a.isAway == true) return daysBetween(before, after) <= kLongestPause;
    return a.country == b.country && a.occasion.has_value() == b.occasion.has_value() &&
           daysBetween(before, after) <= (a.isAway ? 1 : 2);
  }

  void joinByPlace(std::vector<bool>& goesOn) const {
    std::optional<std::pair<std::size_t, std::size_t>> stay;
    const auto join = [&] {
      if (!stay) return;
      const auto [first, last] = *stay;
      if (daysBetween(first, last) <= (days_[first].isAway == true ? kLongestTrip : kLongestStay))
        std::fill(goesOn.begin() + first, goesOn.begin() + last, true);
    };
    for (std::size_t day = 0; day < days_.size(); ++day) {
      if (!days_[day].country || (stay && isStray(stay->second, day))) continue;
      if (stay && areOfOneStay(stay->second, day)) {
        stay->second = day;
      } else {
        join();
        stay = {day, day};
      }
    }
    join();
  }

  /// A day of a trip on which the only photos with a place are one or two that came from home.
  [[nodiscard]] bool isStray(std::size_t last, std::size_t day) const {
    std::size_t placed = 0;
    for (const auto& [town, count] : days_[day].towns) placed += count;
    return placed <= 2 && day + 1 < days_.size() && days_[day + 1].country && days_[last].isAway == true &&
           days_[day].isAway == false && areOfOneStay(last, day + 1);
  }

  [[nodiscard]] std::string nameOf(std::span<const Day> run) const {
    Counts folders;
    Counts towns;
    std::size_t placed = 0;
    for (const Day& day : run) {
      for (const auto& [label, count] : day.folders) folders[label] += count;
      for (const auto& [label, count] : day.towns) {
        towns[label] += count;
        placed += count;
      }
    }
    // A folder that is mostly of this event is the user's own name for it, and so comes before the town.
    Counts own = folders;
    std::erase_if(own, [&](const auto& each) {
      return each.second < kNamingShare * folders_[each.first].days.size() ||
             each.second < std::max(kFewestPhotos / 2.0, kLeastFolderShare * placed);
    });
    if (const auto folder = commonest(own)) return ownName(*folder);

    Counts places;
    for (const std::size_t depth : {3, 2, 1}) {
      places.clear();
      for (const auto& [town, count] : towns) places[townLevel(*context_, town, depth)] += count;
      const auto place = commonest(places);
      if (place && places[*place] >= kNamingShare * placed) return ownName(*place);
    }
    if (const auto first = commonest(places)) {
      places.erase(*first);
      return ownName(*first) + " and " + ownName(commonest(places).value_or(*first));
    }
    const auto folder = commonest(folders);
    return folder && folders[*folder] >= kNamingShare * (run.back().to - run.front().from) ? ownName(*folder)
                                                                                           : "";
  }

  const Catalogue* catalogue_;
  const Context* context_;
  std::span<const PhotoIndex> photos_;
  /// By label.
  std::vector<Folder> folders_;
  std::vector<Day> days_;
};

}  // namespace

bool saysNothing(std::string_view folderName) {
  constexpr std::string_view kDigits = "0123456789";
  std::string name(folderName);
  std::ranges::transform(name, name.begin(), lowered);
  if (name.ends_with(')') && name.find_last_not_of(kDigits, name.size() - 2) == name.rfind(" (") + 1)
    name.resize(std::min(name.size(), name.rfind(" (")));
  if (std::ranges::none_of(name,
                           [](char each) { return (each >= 'a' && each <= 'z') || (each & 0x80) != 0; }))
    return true;
  // As "100APPLE" and "101_PANA".
  if (name.size() >= 6 && name.size() <= 8 && name.find_first_not_of(kDigits) >= 3 &&
      name.find(' ') == name.npos)
    return true;
  // As "Google Photos", and "Photos from 2019" in any language.
  const std::string_view rest = std::string_view(name).substr(name.starts_with("google ") ? 7 : 0);
  const std::string_view word = rest.substr(0, rest.find(' '));
  const bool isOfYear =
      std::ranges::count(rest, ' ') == 2 && rest.size() - rest.find_last_not_of(kDigits) == 5;
  if ((word == "photos" || word == "fotos" || word == "photo" || word == "foto") &&
      (word == rest || isOfYear))
    return true;
  return std::ranges::count(kCommonNames, name) > 0;
}

std::vector<Event> eventsIn(const Catalogue& catalogue, std::span<const PhotoIndex> photos) {
  return Finding(catalogue, photos).events();
}

}  // namespace huetrail
