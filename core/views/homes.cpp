#include "core/views/homes.hpp"

#include <utility>

namespace huetrail {
namespace {

using namespace std::chrono;

/// No holiday lasts for this many months of a year.
constexpr int kFewestMonths = 4;
/// About 50 km, within which an outing is no trip.
constexpr double kReachDegrees = 0.45;

}  // namespace

Label townLevel(const Context& context, Label place, std::size_t depth) {
  for (auto levels = std::ranges::count(context.nameOf(place), '/'); std::cmp_greater_equal(levels, depth);
       --levels)
    place = context.outer(place).value_or(place);
  return place;
}

Homes::Homes(const Catalogue& catalogue) : catalogue_(&catalogue) {
  struct Stay {
    unsigned months = 0;
    PhotoIndex photo = 0;
  };
  std::map<std::pair<int, Label>, Stay> stays;
  const Family& towns = familyNamed("town");
  std::pair<std::optional<Label>, local_days> last;
  catalogue.visible().forEach([&](PhotoIndex photo) {
    const auto [town, date] = std::pair(catalogue.fact(photo, towns), catalogue.date(photo));
    if (!town || !date || date->precision <= Precision::kYear) return;
    const std::pair here(town, floor<days>(date->start));
    if (std::exchange(last, here) == here) return;
    const year_month_day day(here.second);
    Stay& stay = stays[{static_cast<int>(day.year()), townLevel(catalogue.context(), *town)}];
    stay = {stay.months | 1U << static_cast<unsigned>(day.month()), photo};
  });
  std::map<int, int> most;
  for (const auto& [when, stay] : stays) {
    const int months = std::popcount(stay.months);
    if (months < kFewestMonths || months <= most[when.first]) continue;
    most[when.first] = months;
    homes_[when.first] = stay.photo;
  }
}

std::optional<bool> Homes::isAway(PhotoIndex photo) const {
  const auto date = catalogue_->date(photo);
  if (!date) return std::nullopt;
  const Family& towns = familyNamed("town");
  const auto townOf = [&](PhotoIndex each) {
    return townLevel(catalogue_->context(), catalogue_->fact(each, towns).value_or(0));
  };
  const int year = static_cast<int>(year_month_day(floor<days>(date->start)).year());
  std::optional<bool> isAway;
  // In the year of a move there are two homes, and a year may have too few photos to tell.
  for (auto home = homes_.lower_bound(year - 1); home != homes_.upper_bound(year + 1); ++home) {
    const Row& here = catalogue_->row(photo);
    const Row& there = catalogue_->row(home->second);
    // Bhaskara's cosine is near enough, and far less code than the library's.
    const double squared = here.latitude * here.latitude;
    const double north = here.latitude - there.latitude;
    const double east = (here.longitude - there.longitude) * (32400 - 4 * squared) / (32400 + squared);
    if (townOf(photo) == townOf(home->second) || north * north + east * east < kReachDegrees * kReachDegrees)
      return false;
    isAway = true;
  }
  return isAway;
}

}  // namespace huetrail
