#include "core/views/timeline.hpp"

#include <numeric>

namespace huetrail {
namespace {

/// Days outside events share a heading until they have this many tiles, or a library of snapshots is all
/// headings.
constexpr std::size_t kFewestTiles = 6;
constexpr std::size_t kMonthLength = 7;

std::optional<Date> dayOf(const Catalogue& catalogue, PhotoIndex photo) {
  const auto date = catalogue.date(photo);
  if (!date || date->precision != Precision::kSecond) return date;
  return Date{std::chrono::floor<std::chrono::days>(date->start), Precision::kDay};
}

}  // namespace

std::vector<Section> sectionsOf(const Catalogue& catalogue, std::span<const PhotoIndex> photos,
                                std::span<const std::uint32_t> counts) {
  const auto periodOf = [&](std::size_t from, std::size_t to) {
    const auto [earliest, latest] = std::ranges::minmax(
        photos.subspan(from, to - from), {}, [&](PhotoIndex photo) { return catalogue.row(photo).date; });
    return Period{from, to, dateText(dayOf(catalogue, earliest)), dateText(dayOf(catalogue, latest)),
                  std::accumulate(counts.begin() + from, counts.begin() + to, std::size_t{0})};
  };
  const std::vector<Event> events = eventsIn(catalogue, photos);
  auto event = events.begin();
  std::vector<Section> sections;
  std::optional<Date> last;
  std::string lastText;
  for (std::size_t at = 0; at < photos.size(); ++at) {
    const bool endsEvent = event != events.end() && event->to == at;
    if (endsEvent) ++event;
    const bool isInEvent = event != events.end() && event->from <= at;
    const bool beginsEvent = isInEvent && event->from == at;
    const auto day = dayOf(catalogue, photos[at]);
    if (at > 0 && day == last && !endsEvent && !beginsEvent) continue;

    const std::string text = dateText(day);
    const bool beginsMonth = at == 0 || text.substr(0, kMonthLength) != lastText.substr(0, kMonthLength);
    if (beginsMonth || text.size() != lastText.size() || endsEvent || isInEvent ||
        at - sections.back().period.from >= kFewestTiles) {
      sections.push_back({{at, at, {}, {}, 0}, {}, {}});
      if (beginsMonth) sections.back().month = text.substr(0, kMonthLength);
      if (beginsEvent) sections.back().event = {*event, periodOf(event->from, event->to)};
    }
    last = day;
    lastText = text;
  }
  for (std::size_t at = 0; at < sections.size(); ++at) {
    Period& period = sections[at].period;
    period = periodOf(period.from, at + 1 < sections.size() ? sections[at + 1].period.from : photos.size());
  }
  return sections;
}

}  // namespace huetrail
