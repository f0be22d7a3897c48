// Finds trips and occasions among photos in order of time, and names them.
#pragma once

#include "core/catalogue/catalogue.hpp"

namespace huetrail {

/// A run of a list of photos, from `from` up to but without `to`.
struct Event {
  std::size_t from;
  std::size_t to;
  std::string name;
  /// It was away from the home of that time.
  bool isTrip;
};

/// The photos may be newest or oldest first. A run that is too small or has no name is no event.
std::vector<Event> eventsIn(const Catalogue& catalogue, std::span<const PhotoIndex> photos);

/// Whether it is what cameras, phones, messengers and exports call their folders.
bool saysNothing(std::string_view folderName);

}  // namespace huetrail
