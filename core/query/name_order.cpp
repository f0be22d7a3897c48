#include "core/query/name_order.hpp"

#include <utility>

namespace huetrail {
namespace {

bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }

/// What ends a name comes before all that would continue it.
int placeOf(char letter) {
  if (letter == '/' || letter == '.') return letter == '/' ? 0 : 1;
  return 2 + static_cast<std::uint8_t>(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

/// Takes the digits off the text, and gives them without leading zeros.
std::string_view takeNumber(std::string_view& text) {
  while (text.starts_with('0')) text.remove_prefix(1);
  const std::string_view number(text.begin(), std::ranges::find_if_not(text, isDigit));
  text.remove_prefix(number.size());
  return number;
}

struct Named {
  std::uint32_t folder;
  std::string_view name;
  /// A photo, or a folder's label.
  std::uint32_t item;
};

void keepFirst(std::vector<Named>& all, std::size_t limit) {
  const auto comesFirst = [](const Named& a, const Named& b) {
    if (a.folder != b.folder) return a.folder < b.folder;
    const int order = compareNaturally(a.name, b.name);
    return order != 0 ? order < 0 : a.item < b.item;
  };
  const auto end = all.begin() + static_cast<std::ptrdiff_t>(std::min(limit, all.size()));
  std::partial_sort(all.begin(), end, all.end(), comesFirst);
  all.erase(end, all.end());
}

std::size_t namingFile(const Catalogue& catalogue, PhotoIndex photo, const Labels& folders) {
  const std::size_t count = catalogue.files(photo).size();
  std::size_t shown = count;
  for (std::size_t file = 0; count > 1 && file < count; ++file) {
    if (!catalogue.isShown(photo, file)) continue;
    shown = std::min(shown, file);
    for (const Label folder : folders) {
      if (catalogue.context().isWithin(catalogue.folder(photo, file), folder)) return file;
    }
  }
  return shown < count ? shown : 0;
}

}  // namespace

int compareNaturally(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty()) {
    if (isDigit(a[0]) && isDigit(b[0])) {
      const std::string_view first = takeNumber(a);
      const std::string_view second = takeNumber(b);
      if (first.size() != second.size()) return first.size() < second.size() ? -1 : 1;
      if (const int order = first.compare(second); order != 0) return order;
    } else if (const int order = placeOf(a[0]) - placeOf(b[0]); order != 0) {
      return order;
    } else {
      a.remove_prefix(1);
      b.remove_prefix(1);
    }
  }
  return static_cast<int>(b.empty()) - static_cast<int>(a.empty());
}

std::vector<PhotoIndex> byName(const Catalogue& catalogue, const PhotoSet& photos, const Labels& folders,
                               std::size_t limit) {
  const Context& context = catalogue.context();
  std::vector<Named> named;
  std::vector<Named> met;
  // By label: not 0 once it is met, and then its place among those.
  std::vector<std::uint32_t> places(context.labelCount());
  named.reserve(photos.size());
  photos.forEach([&](PhotoIndex photo) {
    const auto files = catalogue.files(photo);
    if (files.empty()) return named.push_back({0, {}, photo});
    const std::size_t file = namingFile(catalogue, photo, folders);
    const Label folder = catalogue.folder(photo, file);
    if (std::exchange(places[folder], 1) == 0) met.push_back({0, context.nameOf(folder), folder});
    const TextNumber name = files[file].foldedName != 0 ? files[file].foldedName : files[file].name;
    named.push_back({folder, catalogue.text(photo, name), photo});
  });
  keepFirst(met, met.size());
  for (std::size_t place = 0; place < met.size(); ++place) places[met[place].item] = place;
  for (Named& each : named) each.folder = places[each.folder];
  keepFirst(named, limit);
  std::vector<PhotoIndex> ordered(named.size());
  std::ranges::transform(named, ordered.begin(), &Named::item);
  return ordered;
}

}  // namespace huetrail
