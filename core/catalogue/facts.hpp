// What is known of a photo besides its look, with the user's corrections. An empty text is an unknown one.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "core/describe/description.hpp"
#include "core/lattice/packed_key.hpp"

namespace huetrail {

struct File {
  std::string root = {};
  std::string path = {};
  /// Its name without case and accents, where that is more than to lower A to Z.
  std::string foldedName = {};
  /// Where it is not the photo's id.
  std::string hash = {};
  /// Kept for the app, and not looked into.
  std::string rest = {};
  double size = 0;
  double modified = 0;

  bool operator==(const File&) const = default;
};

/// A number that is not known is NaN.
struct Facts {
  std::string id = {};
  std::string pictureHash = {};
  /// As `parseDate` reads them: the date that is shown, that before the user's correction, and that before
  /// any sidecar's.
  std::string taken = {};
  std::string uncorrectedTaken = {};
  std::string ownTaken = {};
  /// The words of its title and caption, folded, with a space between them.
  std::string words = {};
  std::string rest = {};
  /// The values of the fields that are labels, each with its field: {"keywords", "Dog"}.
  std::vector<std::pair<std::string, std::string>> values = {};
  std::vector<File> files = {};
  double width = 1;
  double height = 1;
  double latitude = NAN;
  double longitude = NAN;
  double millisecond = NAN;
  /// Minutes east of UTC.
  double offset = NAN;
  /// That of the reader which found them.
  double version = NAN;
  bool isBracketed = false;
};

struct FiledPhoto {
  Facts facts;
  Description description;
  PackedKey key;
};

/// Of A to Z alone.
inline char lowered(char character) {
  return static_cast<char>(character + (character >= 'A' && character <= 'Z' ? 'a' - 'A' : 0));
}

inline std::string_view fileNameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

inline std::string_view folderOf(std::string_view path) {
  return path.substr(0, std::max<std::size_t>(1, path.size() - fileNameOf(path).size()) - 1);
}

}  // namespace huetrail
