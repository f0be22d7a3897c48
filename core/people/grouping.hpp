// Groups faces by their looks alone, by average linkage. It knows nothing of what the user has said.
//
// Faces come one at a time. The small groups near a new face are taken apart and linked again with it, so an
// early mistake is mended and the order of arrival hardly matters.
#pragma once

#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "core/people/vectors.hpp"

namespace huetrail::people {

using Photo = std::uint32_t;
using GroupNumber = std::uint32_t;
inline constexpr GroupNumber kNoGroup = 0xffffffff;

/// Two groups of these sizes are one person if their faces are this alike on average. Among millions of pairs
/// of strangers some are alike by chance, which a mean over more faces evens out. Kinship it does not.
inline float samePerson(std::size_t a, std::size_t b) {
  return std::max(0.42F, 0.385F + 0.145F / std::sqrt(static_cast<float>(a) * b));
}

struct GroupedFace : Face {
  Photo photo = 0;
  GroupNumber group = kNoGroup;
  Sketch sketch{};
  /// It has been compared with the groups.
  bool isPlaced = false;
};

class Grouping {
 public:
  /// Puts these in place of the photo's faces. `groups` are those that they had when last stored, if any.
  void set(Photo photo, std::span<const Face> faces, std::span<const GroupNumber> groups = {});
  /// Places up to so many new faces. Returns whether all are now placed.
  bool work(std::size_t most);
  /// The photos whose faces' groups have changed since the last call.
  std::set<Photo> takeChanged() { return std::exchange(changed_, {}); }

  [[nodiscard]] const std::map<Photo, std::vector<GroupedFace>>& photos() const { return photos_; }

 private:
  /// Clear faces only, in the order of their photos. The others point to a group, and count for nothing in
  /// it.
  using Members = std::vector<GroupedFace*>;
  struct Group {
    Members members;
    Vector mean{};
  };
  struct Near {
    float likeness;
    GroupNumber group;
  };

  [[nodiscard]] std::vector<Near> near(const Vector& mean) const;
  void place(GroupedFace& face);
  void joinNeighbours(GroupNumber number);
  void attachOthers();
  Members dissolve(GroupNumber number);
  GroupNumber found(Group group, GroupNumber number = kNoGroup);
  void assign(GroupedFace& face, GroupNumber number);
  void mend();

  std::map<Photo, std::vector<GroupedFace>> photos_;
  std::vector<Group> groups_;
  /// By group, and apart from them, since a search reads them all.
  std::vector<Sketch> sketches_;
  std::set<GroupNumber> free_;
  /// The groups whose members were set from outside, and those that have changed since `attachOthers`.
  std::set<GroupNumber> unmended_;
  std::set<GroupNumber> moved_;
  std::set<Photo> waiting_;
  std::set<Photo> changed_;
  bool hasUnattached_ = false;
};

}  // namespace huetrail::people
