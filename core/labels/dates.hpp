// Dates as the camera's clock gave them, in no time zone, and no more precise than they are known.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace huetrail {

enum class Precision : std::uint8_t { kDecade, kYear, kMonth, kDay, kSecond };

/// "August 1993" is all of that month.
struct Date {
  std::chrono::local_seconds start;
  Precision precision = Precision::kSecond;

  bool operator==(const Date&) const = default;
  /// The first moment after it.
  [[nodiscard]] std::chrono::local_seconds end() const;
};

/// Reads "1990s", "1993", "1993-08", "1993-08-14" or "1993-08-14T18:05:09".
std::optional<Date> parseDate(std::string_view text);

/// The other way round. No date gives no text.
std::string dateText(const std::optional<Date>& date);

/// A date as it is stored: eight times its start in seconds, plus its precision. They sort as dates do.
using PackedDate = std::int64_t;
inline constexpr PackedDate kUndated = INT64_MIN;
inline constexpr std::int64_t kPackedSecond = 8;

inline PackedDate packDate(const std::optional<Date>& date) {
  if (!date) return kUndated;
  return date->start.time_since_epoch().count() * kPackedSecond + static_cast<int>(date->precision);
}

inline std::optional<Date> unpackDate(PackedDate packed) {
  if (packed == kUndated) return std::nullopt;
  return Date{std::chrono::local_seconds(std::chrono::seconds(packed >> 3)),
              static_cast<Precision>(packed & 7)};
}

/// From the start of one date to the end of another.
struct DateRange {
  std::chrono::local_seconds start;
  std::chrono::local_seconds end;

  bool operator==(const DateRange&) const = default;
  /// A photo of "1993" is not known to be from that summer.
  [[nodiscard]] bool holds(const Date& date) const {
    return date.start >= start && date.start < end && date.end() <= end;
  }
};

/// Reads "dates:2019-06..2019-08". Either end may be left open.
std::optional<DateRange> parseDateRange(std::string_view label);

/// As in "year:2024", "month:07" and "time:evening", as far as the date tells; or "year:1990s" or
/// "year:undated" alone.
std::vector<std::string> dateLabelNames(const std::optional<Date>& date);

}  // namespace huetrail
