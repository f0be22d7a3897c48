// What is known of a photo besides its look, and the labels that follow from it.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace huetrail {

/// The time on the camera's clock, in no time zone.
using Taken = std::optional<std::chrono::local_seconds>;

/// What many photos have in common.
struct Source {
  /// Empty when unknown.
  std::string camera;
  /// Where the photo's files lie, as "Holiday/Day 1"; empty for a loose file.
  std::vector<std::string> folders;
};

/// As in "year:2024", "month:07" and "time:evening"; or "year:undated" alone.
std::vector<std::string> dateLabelNames(Taken taken);

/// As in "camera:Pixel 7", "folder:Holiday" and "folder:Holiday/Day 1": a folder holds its subfolders'
/// photos.
std::vector<std::string> sourceLabelNames(const Source& source);

/// Whether every copy of the photo lies in or under one of these folders.
bool liesWithin(const Source& source, const std::vector<std::string>& folders);

}  // namespace huetrail
