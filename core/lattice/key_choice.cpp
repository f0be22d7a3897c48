#include "core/lattice/key_choice.hpp"

#include <algorithm>
#include <stdexcept>

namespace huetrail {
namespace {

constexpr std::array kRuleNames{"constant", "printed", "midpoint"};

Key labelsReaching(const Memberships& memberships, double threshold) {
  // The margin keeps 0.2 from landing just over 51 / 255.
  const double least = std::max(1.0, threshold * kFullMembership - 1e-6);
  Key key;
  for (Label label = 0; label < kLookLabelCount; ++label) key[label] = memberships[label] >= least;
  return key;
}

/// Whether `key`, which the photos of `extent` all have, is all that they share of the vocabulary.
bool isIntent(const Key& key, const PhotoSet& extent, const Context& context) {
  const Labels shared = context.intent(extent);
  return std::all_of(shared.begin(), shared.end(),
                     [&](Label label) { return label >= kLookLabelCount || key[label]; });
}

std::optional<Key> longestMatch(const Memberships& memberships, const KeySettings& settings,
                                const Context& context) {
  Key key = labelsReaching(memberships, settings.high);
  Labels optional = labelsOf(labelsReaching(memberships, settings.low) & ~key);
  std::stable_sort(optional.begin(), optional.end(),
                   [&](Label a, Label b) { return memberships[a] > memberships[b]; });

  std::optional<Key> match;
  PhotoSet extent = context.extent(labelsOf(key));
  for (auto next = optional.begin(); !extent.empty(); ++next) {
    if (isIntent(key, extent, context)) match = key;
    if (next == optional.end()) break;
    key.set(*next);
    extent &= context.column(*next);
  }
  return match;
}

}  // namespace

KeyRule keyRuleNamed(const std::string& name) {
  const auto found = std::find(kRuleNames.begin(), kRuleNames.end(), name);
  if (found == kRuleNames.end()) throw std::invalid_argument("No key rule is named " + name);
  return static_cast<KeyRule>(found - kRuleNames.begin());
}

std::string nameOf(KeyRule rule) { return kRuleNames.at(static_cast<std::size_t>(rule)); }

std::vector<std::string> keyRuleNames() { return {kRuleNames.begin(), kRuleNames.end()}; }

Key chooseKey(const Memberships& memberships, const KeySettings& settings, const Context& context) {
  if (settings.rule != KeyRule::kConstant) {
    if (const auto match = longestMatch(memberships, settings, context)) return *match;
  }
  return labelsReaching(
      memberships, settings.rule == KeyRule::kPrinted ? settings.low : (settings.low + settings.high) / 2);
}

}  // namespace huetrail
