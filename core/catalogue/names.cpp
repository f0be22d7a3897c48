#include "core/catalogue/names.hpp"

namespace huetrail {
namespace {

bool isDigit(char character) { return character >= '0' && character <= '9'; }
bool isLetter(char character) { return character >= 'a' && character <= 'z'; }

template <typename IsWanted>
PhotoSet whereName(const Catalogue& catalogue, IsWanted isWanted, bool withLeftOut = false) {
  std::string buffer;
  return catalogue.context().photos().where([&](PhotoIndex photo) {
    const auto files = catalogue.files(photo);
    for (std::size_t at = 0; at < files.size(); ++at) {
      const auto name =
          catalogue.text(photo, files[at].foldedName != 0 ? files[at].foldedName : files[at].name);
      if (buffer.size() < name.size()) buffer.resize(name.size());
      std::ranges::transform(name, buffer.data(), lowered);
      if (isWanted(std::string_view(buffer.data(), name.size())) &&
          (withLeftOut || catalogue.isShown(photo, at)))
        return true;
    }
    return false;
  });
}

/// Whether the two would be one word or one number.
bool runOn(char before, char after) {
  return isDigit(before) ? isDigit(after) : isLetter(before) && isLetter(after);
}

bool holdsPhrase(std::string_view name, const std::vector<std::string>& words) {
  for (std::size_t start = name.find(words[0]); start != name.npos; start = name.find(words[0], start + 1)) {
    if (start > 0 && runOn(name[start - 1], name[start])) continue;
    std::size_t end = start;
    const bool areInARow = std::ranges::all_of(words, [&](const std::string& word) {
      while (end < name.size() && !name.substr(end).starts_with(word) && !isLetter(name[end]) &&
             !isDigit(name[end]))
        ++end;
      const bool isNext = name.substr(end).starts_with(word);
      end += word.size();
      return isNext;
    });
    if (areInARow && (end == name.size() || !runOn(name[end - 1], name[end]))) return true;
  }
  return false;
}

/// Or its plural.
bool holdsWord(std::string_view text, std::string_view word) {
  for (std::size_t start = text.find(word); start != text.npos; start = text.find(word, start + 1)) {
    const std::string_view rest = text.substr(start + word.size());
    const std::string_view ending = rest.substr(0, rest.find(' '));
    if ((start == 0 || text[start - 1] == ' ') && (ending.empty() || (ending == "s" && word.size() > 2)))
      return true;
  }
  return false;
}

}  // namespace

PhotoSet namesHolding(const Catalogue& catalogue, const std::vector<std::string>& words) {
  return whereName(catalogue, [&](std::string_view name) {
    return std::ranges::all_of(words, [&](const std::string& word) { return name.find(word) != name.npos; });
  });
}

PhotoSet namesEqualTo(const Catalogue& catalogue, std::string_view name, bool mayLackExtension) {
  return whereName(catalogue, [&](std::string_view each) {
    return each.starts_with(name) &&
           (each.size() == name.size() || (mayLackExtension && each[name.size()] == '.'));
  });
}

PhotoSet withPhrase(const Catalogue& catalogue, const std::vector<std::string>& words) {
  if (words.empty() || words[0].empty()) return {};
  return whereName(catalogue, [&](std::string_view name) { return holdsPhrase(name, words); });
}

PhotoSet withWritten(const Catalogue& catalogue, const std::vector<std::string>& words) {
  if (words.empty()) return {};
  return catalogue.context().photos().where([&](PhotoIndex photo) {
    const TextNumber written = catalogue.row(photo).words;
    return written != 0 && std::ranges::all_of(words, [&](const std::string& word) {
             return holdsWord(catalogue.text(photo, written), word);
           });
  });
}

PhotoSet withExtension(const Catalogue& catalogue, const std::vector<std::string>& extensions) {
  const auto isWanted = [&](std::string_view name) {
    return std::ranges::count(extensions, name.substr(name.rfind('.') + 1)) > 0;
  };
  return whereName(catalogue, isWanted, true);
}

}  // namespace huetrail
