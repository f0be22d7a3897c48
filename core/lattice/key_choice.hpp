// From fuzzy memberships to the crisp key under which a photo is filed (section 5).
#pragma once

#include <string>
#include <vector>

#include "core/lattice/context.hpp"

namespace huetrail {

enum class KeyRule : std::uint8_t {
  /// Every label at or over the mean of the two thresholds.
  kConstant,
  /// Section 5.1 as printed: with no match, every label at or over the low threshold.
  kPrinted,
  /// As printed, but with no match, every label at or over the mean of the thresholds.
  kMidpoint,
  /// Matches any subset of the labels between the thresholds, where the paper tries only prefixes.
  kSubset,
};

/// Throws std::invalid_argument for a name that no rule has.
KeyRule keyRuleNamed(const std::string& name);
std::string nameOf(KeyRule rule);
std::vector<std::string> keyRuleNames();

struct KeySettings {
  KeyRule rule = KeyRule::kMidpoint;
  /// Tmin: a label under it is never kept.
  double low = 0.2;
  /// Tmax: a label at or over it is always kept.
  double high = 0.4;

  [[nodiscard]] double midpoint() const { return (low + high) / 2; }
};

/// Every label at or over the threshold. A membership of 0 never counts.
Key labelsReaching(const Memberships& memberships, double threshold);

/// The key for a photo that is about to join `context`, whose first labels are the vocabulary's.
/// Later labels (dates, cameras, folders) play no part.
Key chooseKey(const Memberships& memberships, const KeySettings& settings, const Context& context);

}  // namespace huetrail
