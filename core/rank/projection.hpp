// Shortens vectors to the directions in which a collection's photos differ most.
#pragma once

#include <span>
#include <vector>

#include "core/subjects/vector.hpp"

namespace huetrail {

inline constexpr std::size_t kGistLength = 48;
inline constexpr int kGistUnit = 127;

/// What sets a photo's subject apart from its collection's, at a length of kGistUnit. All zeros if unknown.
using Gist = std::array<std::int8_t, kGistLength>;

class Projection {
 public:
  Projection() = default;
  /// The sample's mean and leading principal components.
  explicit Projection(std::span<const SubjectVector* const> sample);

  [[nodiscard]] Gist gistOf(const SubjectVector& vector) const;

 private:
  std::vector<std::array<std::int16_t, kVectorLength>> components_;
  /// Where the mean lies along each component.
  std::array<float, kGistLength> origin_{};
};

}  // namespace huetrail
