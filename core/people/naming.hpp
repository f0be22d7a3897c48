// Who is who: what the user and the files have said, laid over the groups. What is said of a face always
// holds for that face, and the rest of its group follows.
#pragma once

#include "core/people/grouping.hpp"

namespace huetrail::people {

/// Names are known by number, from 0. Persons without one are numbered after them.
using Who = std::uint32_t;

struct Claim {
  /// Of two that give one face a name, the earlier kind wins.
  enum Kind : std::uint8_t {
    kIs,
    kIsNot,
    /// A region in a file.
    kIsMarked,
    /// Somewhere in the photo, or nowhere. These have no box.
    kIsIn,
    kIsNotIn,
  };
  Kind kind = kIs;
  Photo photo = 0;
  Who who = 0;
  Box box;
};

struct NamedFace {
  const GroupedFace* face = nullptr;
  /// Among its photo's faces.
  std::uint32_t place = 0;
  Who who = 0;
  /// The names that it was said not to have.
  std::vector<Who> refused;
};

/// Whether two programs, or two models, mean one face by these.
bool isSameFace(const Box& a, const Box& b);

/// Valid for as long as the grouping stays as it is.
class Naming {
 public:
  /// Only the faces of `photos` count, which are in order.
  Naming(const Grouping& grouping, std::span<const Photo> photos, std::vector<Claim> claims, Who nameCount);

  /// In the order of their photos.
  [[nodiscard]] const std::vector<NamedFace>& faces() const { return faces_; }
  /// By person, their faces' places in `faces`, the best for a cover first.
  [[nodiscard]] const std::vector<std::vector<std::uint32_t>>& persons() const { return persons_; }
  /// False for a stranger who was seen once or twice.
  [[nodiscard]] bool isOffered(Who who) const;
  /// The others that may be this person, the likeliest first. None was seen beside them, or said not to be
  /// them.
  [[nodiscard]] std::vector<Who> mayBe(Who who) const;

 private:
  Who nameCount_;
  std::vector<NamedFace> faces_;
  std::vector<std::vector<std::uint32_t>> persons_;
};

}  // namespace huetrail::people
