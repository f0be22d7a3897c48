#include "core/people/grouping.hpp"

namespace huetrail::people {
namespace {

/// A face that is not clear joins a group that it is this like.
constexpr float kMayJoin = 0.47F;
/// A new face has so many of the groups that are this near linked again, face by face if they are this small.
constexpr std::size_t kMostRelinked = 6;
constexpr float kNear = 0.41F;
constexpr std::size_t kLargestTakenApart = 16;
/// People who are seen side by side are two. A mirror or a collage may account for one photo in so many.
constexpr std::size_t kPhotosPerMirror = 8;
/// Up to this size a group's mean is summed anew. Beyond it, a few new faces do not move it.
constexpr std::size_t kAlwaysSummed = 256;

using Members = std::vector<GroupedFace*>;

bool areSeenTogether(const Members& a, const Members& b) {
  if (a.size() > b.size()) return areSeenTogether(b, a);
  const auto shared = std::ranges::count_if(a, [&](const GroupedFace* face) {
    return std::ranges::binary_search(b, face->photo, {}, &GroupedFace::photo);
  });
  return shared * kPhotosPerMirror > a.size();
}

Vector meanOf(const Members& members) {
  Sum sum;
  for (const GroupedFace* face : members) sum.add(face->vector);
  return sum.mean();
}

template <typename Group>
void absorb(Group& group, Group& other) {
  if (other.members.size() > group.members.size()) std::swap(group, other);
  Members& members = group.members;
  const std::size_t before = members.size();
  members.insert(members.end(), other.members.begin(), other.members.end());
  std::ranges::inplace_merge(members, members.begin() + before, {}, &GroupedFace::photo);
  other.members.clear();
  if (before < kAlwaysSummed || members.size() / 32 != before / 32) group.mean = meanOf(members);
}

template <typename Group>
float margin(const Group& a, const Group& b) {
  return likeness(a.mean, b.mean) - samePerson(a.members.size(), b.members.size());
}

/// Joins the most alike pair, again and again. Those that were absorbed are left empty.
template <typename Group>
void link(std::vector<Group>& groups) {
  const std::size_t count = groups.size();
  std::vector<float> alike(count * count, -1);
  const auto compare = [&](std::size_t a, std::size_t b) {
    const bool areThere = a != b && !groups[a].members.empty() && !groups[b].members.empty();
    alike[std::min(a, b) * count + std::max(a, b)] = areThere ? margin(groups[a], groups[b]) : -1;
  };
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = 0; b < a; ++b) compare(a, b);
  }
  for (auto best = std::ranges::max_element(alike); *best >= 0; best = std::ranges::max_element(alike)) {
    const std::size_t a = (best - alike.begin()) / count;
    const std::size_t b = (best - alike.begin()) % count;
    *best = -1;
    if (areSeenTogether(groups[a].members, groups[b].members)) continue;
    absorb(groups[a], groups[b]);
    for (std::size_t other = 0; other < count; ++other) {
      compare(a, other);
      compare(b, other);
    }
  }
}

}  // namespace

void Grouping::set(Photo photo, std::span<const Face> faces, std::span<const GroupNumber> groups) {
  for (GroupedFace& face : photos_[photo]) {
    if (!face.isClear() || face.group == kNoGroup) continue;
    std::erase(groups_[face.group].members, &face);
    unmended_.insert(face.group);
    moved_.insert(face.group);
  }
  photos_.erase(photo);
  waiting_.erase(photo);
  if (faces.empty()) return;
  std::vector<GroupedFace>& own = photos_[photo];
  for (const Face& face : faces) own.push_back({face, photo, kNoGroup, sketchOf(face.vector), false});
  if (groups.size() != faces.size()) return void(waiting_.insert(photo));
  for (std::size_t at = 0; at < own.size(); ++at) {
    own[at].group = groups[at];
    own[at].isPlaced = true;
    if (groups[at] == kNoGroup) continue;
    for (GroupNumber next = groups_.size(); next <= groups[at]; ++next) {
      groups_.emplace_back();
      unmended_.insert(next);
    }
    if (own[at].isClear()) groups_[groups[at]].members.push_back(&own[at]);
    unmended_.insert(groups[at]);
  }
}

void Grouping::mend() {
  sketches_.resize(groups_.size());
  for (const GroupNumber number : std::exchange(unmended_, {})) {
    Group& group = groups_[number];
    std::ranges::stable_sort(group.members, {}, &GroupedFace::photo);
    group.mean = meanOf(group.members);
    sketches_[number] = sketchOf(group.mean);
    if (group.members.empty())
      free_.insert(number);
    else
      free_.erase(number);
  }
}

bool Grouping::work(std::size_t most) {
  mend();
  for (std::size_t done = 0; !waiting_.empty(); waiting_.erase(waiting_.begin())) {
    if (done >= most) return false;
    for (GroupedFace& face : photos_[*waiting_.begin()]) {
      if (face.isClear())
        place(face);
      else
        hasUnattached_ = true;
      ++done;
    }
    changed_.insert(*waiting_.begin());
  }
  if (hasUnattached_ || !moved_.empty()) attachOthers();
  return true;
}

std::vector<Grouping::Near> Grouping::near(const Vector& mean) const {
  const Sketch sketch = sketchOf(mean);
  std::vector<Near> found;
  for (GroupNumber number = 0; number < sketches_.size(); ++number) {
    if (!mayBeAlike(sketch, sketches_[number])) continue;
    const float alike = likeness(mean, groups_[number].mean);
    if (alike >= kNear) found.push_back({alike, number});
  }
  std::ranges::stable_sort(found, std::greater(), &Near::likeness);
  return found;
}

void Grouping::place(GroupedFace& face) {
  face.isPlaced = true;
  std::vector<Near> nearest = near(face.vector);
  nearest.resize(std::min(nearest.size(), kMostRelinked));
  std::vector<Group> local{{{&face}, face.vector}};
  for (const Near& each : nearest) {
    const Vector mean = groups_[each.group].mean;
    Members members = dissolve(each.group);
    if (members.size() > kLargestTakenApart)
      local.push_back({std::move(members), mean});
    else {
      for (GroupedFace* member : members) local.push_back({{member}, member->vector});
    }
  }
  link(local);
  // The largest keep their numbers, so that little has to be stored again.
  std::ranges::stable_sort(local, std::greater(), [](const Group& group) { return group.members.size(); });
  for (Group& group : local) {
    if (group.members.empty()) break;
    const GroupNumber before = group.members[group.members[0] == &face ? group.members.size() - 1 : 0]->group;
    found(std::move(group), before);
  }
  if (groups_[face.group].members.size() > 1) joinNeighbours(face.group);
}

void Grouping::joinNeighbours(GroupNumber number) {
  for (const Near& each : near(groups_[number].mean)) {
    if (margin(groups_[number], groups_[each.group]) < 0) continue;
    if (each.group == number || areSeenTogether(groups_[number].members, groups_[each.group].members))
      continue;
    const bool isLarger = groups_[number].members.size() > groups_[each.group].members.size();
    const auto taken = [&](GroupNumber from) {
      const Vector mean = groups_[from].mean;
      return Group{dissolve(from), mean};
    };
    Group group = taken(number);
    Group other = taken(each.group);
    absorb(group, other);
    return joinNeighbours(found(std::move(group), isLarger ? number : each.group));
  }
}

Grouping::Members Grouping::dissolve(GroupNumber number) {
  free_.insert(number);
  moved_.insert(number);
  return std::exchange(groups_[number], {}).members;
}

GroupNumber Grouping::found(Group group, GroupNumber number) {
  if (!free_.contains(number)) number = free_.empty() ? groups_.size() : *free_.rbegin();
  if (free_.erase(number) == 0) {
    groups_.emplace_back();
    sketches_.emplace_back();
  }
  for (GroupedFace* face : group.members) assign(*face, number);
  sketches_[number] = sketchOf(group.mean);
  groups_[number] = std::move(group);
  moved_.insert(number);
  return number;
}

void Grouping::assign(GroupedFace& face, GroupNumber number) {
  if (face.group != number) changed_.insert(face.photo);
  face.group = number;
}

void Grouping::attachOthers() {
  std::vector<GroupNumber> all;
  std::vector<GroupNumber> moved;
  std::vector<bool> hasMoved(groups_.size());
  for (const GroupNumber number : std::exchange(moved_, {})) hasMoved[number] = true;
  for (GroupNumber number = 0; number < groups_.size(); ++number) {
    if (groups_[number].members.size() < 2) continue;
    all.push_back(number);
    if (hasMoved[number]) moved.push_back(number);
  }
  for (auto& [photo, faces] : photos_) {
    for (GroupedFace& face : faces) {
      if (face.isClear()) continue;
      const bool isOpen = !face.isPlaced || (face.group != kNoGroup && hasMoved[face.group]);
      Near best{kMayJoin, isOpen ? kNoGroup : face.group};
      if (best.group != kNoGroup) best.likeness = likeness(face.vector, groups_[best.group].mean);
      for (const GroupNumber number : isOpen ? all : moved) {
        if (!mayBeAlike(face.sketch, sketches_[number])) continue;
        const float alike = likeness(face.vector, groups_[number].mean);
        if (alike > best.likeness) best = {alike, number};
      }
      face.isPlaced = true;
      assign(face, best.group);
    }
  }
  hasUnattached_ = false;
}

}  // namespace huetrail::people
