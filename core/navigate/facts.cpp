#include "core/navigate/facts.hpp"

#include <algorithm>

namespace huetrail {
namespace {

const char* timeOfDay(std::chrono::hours sinceMidnight) {
  const auto hour = sinceMidnight.count();
  if (hour < 5 || hour >= 22) return "night";
  if (hour < 12) return "morning";
  return hour < 17 ? "afternoon" : "evening";
}

}  // namespace

std::vector<std::string> dateLabelNames(Taken taken) {
  using namespace std::chrono;
  if (!taken) return {"year:undated"};
  const auto day = floor<days>(*taken);
  const year_month_day date(day);
  const auto month = static_cast<unsigned>(date.month());
  return {"year:" + std::to_string(static_cast<int>(date.year())),
          (month < 10 ? "month:0" : "month:") + std::to_string(month),
          std::string("time:") + timeOfDay(floor<hours>(*taken - day))};
}

std::vector<std::string> sourceLabelNames(const Source& source) {
  std::vector<std::string> names;
  if (!source.camera.empty()) names.push_back("camera:" + source.camera);
  for (const std::string& folder : source.folders) {
    for (std::size_t end = 1; end <= folder.size(); ++end) {
      if (end == folder.size() || folder[end] == '/') names.push_back("folder:" + folder.substr(0, end));
    }
  }
  return names;
}

bool liesWithin(const Source& source, const std::vector<std::string>& folders) {
  const auto isWithin = [&](const std::string& inner) {
    return std::any_of(folders.begin(), folders.end(), [&](const std::string& outer) {
      return inner.starts_with(outer) && (inner.size() == outer.size() || inner[outer.size()] == '/');
    });
  };
  return !source.folders.empty() && std::all_of(source.folders.begin(), source.folders.end(), isWithin);
}

}  // namespace huetrail
