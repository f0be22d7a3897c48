#include "core/labels/seasons.hpp"

#include <array>
#include <cmath>

namespace huetrail {
namespace {

/// From December on, in the north.
constexpr std::array kSeasons{"winter", "spring", "summer", "autumn"};

/// Those that lie mostly south of the equator, by their names in a photo's town.
constexpr std::string_view kSouthernCountries =
    "/American Samoa/Angola/Antarctica/Argentina/Australia/Bolivia/Botswana/Brazil/Burundi/Chile/"
    "Christmas Island/Cocos (Keeling) Islands/Comoros/Congo - Brazzaville/Congo - Kinshasa/Cook Islands/"
    "Ecuador/Eswatini/Falkland Islands/Fiji/French Polynesia/French Southern Territories/Indonesia/Lesotho/"
    "Madagascar/Malawi/Mauritius/Mayotte/Mozambique/Namibia/Nauru/New Caledonia/New Zealand/Niue/"
    "Norfolk Island/Papua New Guinea/Paraguay/Peru/Pitcairn Islands/Réunion/Rwanda/Samoa/Seychelles/"
    "Solomon Islands/South Africa/South Georgia & South Sandwich Islands/St. Helena/Tanzania/Timor-Leste/"
    "Tokelau/Tonga/Tuvalu/Uruguay/Vanuatu/Wallis & Futuna/Zambia/Zimbabwe/";

}  // namespace

bool isSouthern(double latitude, std::string_view town) {
  if (!std::isnan(latitude) || town.empty()) return latitude < 0;
  const std::string country = std::string(1, '/').append(town.substr(0, town.find('/'))).append(1, '/');
  return kSouthernCountries.find(country) != std::string_view::npos;
}

std::vector<std::string> seasonLabelNames(const std::optional<Date>& date, bool southern) {
  using namespace std::chrono;
  if (!date || date->end() - date->start > days(31)) return {};
  const year_month_day calendar(floor<days>(date->start));
  const auto month = static_cast<unsigned>(calendar.month());
  const int year = static_cast<int>(calendar.year());
  const unsigned quarter = month % 12 / 3;
  const std::string name = std::string("season:") + kSeasons.at((quarter + (southern ? 2 : 0)) % 4);
  std::vector<std::string> names{name, name + " " + std::to_string(year)};
  if (quarter == 0) names.push_back(name + " " + std::to_string(month == 12 ? year + 1 : year - 1));
  return names;
}

}  // namespace huetrail
