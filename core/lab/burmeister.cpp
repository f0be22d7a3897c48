#include "core/lab/burmeister.hpp"

#include <algorithm>
#include <charconv>
#include <span>
#include <stdexcept>

namespace huetrail {
namespace {

struct Line {
  std::string_view text;
  std::size_t number;

  [[noreturn]] void fail(const std::string& problem) const {
    throw std::runtime_error("line " + std::to_string(number) + ": " + problem);
  }

  [[nodiscard]] std::optional<std::uint32_t> count() const {
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
  }
};

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::vector<Line> linesOf(std::string_view text) {
  std::vector<Line> lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.size(), text.find_first_of("\r\n"));
    const Line line{trimmed(text.substr(0, end)), number};
    if (!lines.empty() || !line.text.empty()) lines.push_back(line);
    text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
  }
  while (!lines.empty() && lines.back().text.empty()) lines.pop_back();
  return lines;
}

struct Header {
  std::size_t objects;
  std::size_t attributes;
  std::size_t lineCount;

  /// Without attributes, rows are blank lines and can't be told from the end of the file.
  [[nodiscard]] std::uint64_t bodyLines() const {
    return std::uint64_t{objects} * (attributes > 0 ? 2 : 1) + attributes;
  }
};

Header readHeader(const std::vector<Line>& lines) {
  const auto at = [&](std::size_t index) {
    return index < lines.size() ? lines[index] : Line{"", lines.empty() ? 1 : lines[0].number + index};
  };
  if (at(0).text != "B") at(0).fail("a .cxt file starts with a line that holds only \"B\"");

  // Some tools leave out the title's line. Where the first object is then named by a number too, only the
  // length of the file tells.
  const auto second = at(1).count();
  const auto third = at(2).count();
  const bool untitled =
      second && third && (!at(3).count() || Header{*second, *third, 3}.bodyLines() + 3 == lines.size());
  std::size_t first = untitled ? 1 : 2;
  while (first < lines.size() && lines[first].text.empty()) ++first;

  const auto objects = at(first).count();
  if (!objects) at(first).fail("expected the number of objects");
  const auto attributes = at(first + 1).count();
  if (!attributes) at(first + 1).fail("expected the number of attributes");
  if (*attributes > kMaxAttributes)
    at(first + 1).fail("there may be at most " + std::to_string(kMaxAttributes) + " attributes");
  return {*objects, *attributes, first + 2};
}

Labels readRow(const Line& line, const Header& header) {
  const std::size_t stray = line.text.find_first_not_of("Xx.");
  if (stray != std::string_view::npos)
    line.fail("expected a row of \"X\" and \".\", but column " + std::to_string(stray + 1) + " is neither");
  if (line.text.size() != header.attributes)
    line.fail("expected a row of " + std::to_string(header.attributes) + " marks, but found " +
              std::to_string(line.text.size()));
  Labels row;
  for (Label label = 0; label < line.text.size(); ++label) {
    if (line.text[label] != '.') row.push_back(label);
  }
  return row;
}

}  // namespace

NamedContext readBurmeister(std::string_view text) {
  const std::vector<Line> lines = linesOf(text);
  const Header header = readHeader(lines);
  std::vector<Line> body(lines.begin() + header.lineCount, lines.end());

  // Blank lines only set the parts off, unless the file is short without them: then they are empty names.
  const auto isBlank = [](const Line& line) { return line.text.empty(); };
  if (body.size() - std::ranges::count_if(body, isBlank) >= header.bodyLines()) {
    std::erase_if(body, isBlank);
  } else if (!body.empty() && isBlank(body.front())) {
    body.erase(body.begin());
  }

  const std::string promise = "the header announces " + std::to_string(header.objects) + " objects and " +
                              std::to_string(header.attributes) + " attributes";
  std::size_t read = 0;
  const auto next = [&]() -> const Line& {
    if (read == body.size()) lines.back().fail("the file ends here, but " + promise);
    return body[read++];
  };
  NamedContext named;
  while (named.objects.size() < header.objects) named.objects.emplace_back(next().text);
  while (named.context.labelCount() < header.attributes) named.context.addLabel(std::string(next().text));
  while (named.context.rowCount() < header.objects)
    named.context.add(header.attributes > 0 ? readRow(next(), header) : Labels{});
  if (read < body.size()) body[read].fail("the file goes on, but " + promise);
  return named;
}

std::string writeBurmeister(const NamedContext& named) {
  const Context& context = named.context;
  std::string text = "B\n" + onOneLine(named.title) + "\n" + std::to_string(context.rowCount()) + "\n" +
                     std::to_string(context.labelCount()) + "\n\n";
  for (const std::string& object : named.objects) text.append(onOneLine(object)).append("\n");
  for (Label label = 0; label < context.labelCount(); ++label)
    text.append(onOneLine(context.nameOf(label))).append("\n");
  context.photos().forEach([&](PhotoIndex photo) {
    std::string row(context.labelCount(), '.');
    for (const Label label : context.row(photo)) row[label] = 'X';
    text.append(row).append("\n");
  });
  return text;
}

}  // namespace huetrail
