#include "core/lab/named_context.hpp"

#include <algorithm>

namespace huetrail {

std::string onOneLine(std::string_view name) {
  static constexpr std::array<std::string_view, 3> kUnicodeBreaks{"\u0085", "\u2028", "\u2029"};
  std::string line;
  while (!name.empty()) {
    const auto found =
        std::ranges::find_if(kUnicodeBreaks, [&](std::string_view mark) { return name.starts_with(mark); });
    const bool isBreak = found != kUnicodeBreaks.end();
    line += isBreak || static_cast<unsigned char>(name.front()) < ' ' ? ' ' : name.front();
    name.remove_prefix(isBreak ? found->size() : 1);
  }
  return line;
}

}  // namespace huetrail
