// At which of its frames a video was found.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/subjects/vector.hpp"

namespace huetrail {

/// What is known of one frame.
struct FrameTraits {
  std::optional<SubjectVector> vector = {};
  /// Its subjects and its people.
  std::vector<std::string> labels = {};
};

struct Sought {
  /// A frame should have some label of each group, or one that is nested in it.
  std::vector<std::vector<std::string>> groups = {};
  /// Of the sentences and examples.
  std::vector<SubjectVector> meanings = {};
};

/// The frame that has most of the labels, and among those the closest in meaning. Nothing where what is
/// sought does not tell the frames apart, so that the video plays from its start.
std::optional<std::size_t> frameFor(const Sought& sought, std::span<const FrameTraits> frames);

}  // namespace huetrail
