#include "core/people/naming.hpp"

#include <tuple>

namespace huetrail::people {
namespace {

constexpr Who kNobody = 0xffffffff;
constexpr std::size_t kFewestOffered = 3;
/// A group is worth a question if it is this like some group of the person's. A lone face must be more so.
constexpr float kWorthAsking = 0.3F;
constexpr float kWorthAskingOfFew = 0.4F;

using Places = std::vector<std::uint32_t>;

template <typename Items>
bool holds(const Items& items, Who who) {
  return std::ranges::find(items, who) != items.end();
}

/// The steps from claims to a person for every face.
class Namer {
 public:
  explicit Namer(std::vector<NamedFace>& faces) : faces_(faces), sureness_(faces.size()) {
    for (std::uint32_t at = 0; at < faces.size(); ++at) {
      const GroupNumber group = faces[at].face->group;
      if (group == kNoGroup) continue;
      if (group >= groups_.size()) groups_.resize(group + 1);
      groups_[group].push_back(at);
    }
  }

  void hear(const Claim& claim) {
    const auto faces = facesOf(claim.photo);
    if (faces.empty()) return;
    if (claim.kind == Claim::kIsIn) return loose_[claim.photo].push_back(claim.who);
    if (claim.kind == Claim::kIsNotIn) {
      for (NamedFace& face : faces) face.refused.push_back(claim.who);
      return;
    }
    NamedFace& face = *std::ranges::max_element(
        faces, {}, [&](const NamedFace& it) { return overlap(it.face->box, claim.box); });
    if (!isSameFace(face.face->box, claim.box)) return;
    if (claim.kind == Claim::kIsNot)
      face.refused.push_back(claim.who);
    else if (face.who == kNobody && !holds(face.refused, claim.who)) {
      face.who = claim.who;
      sureness_[&face - faces_.data()] = kSaid;
    }
  }

  /// Each other face of a group goes with the named faces that it is most like, or with those that were
  /// refused.
  void spreadNames() {
    for (const Places& group : groups_) {
      std::map<Who, Sum> sums;
      for (const std::uint32_t at : group) {
        // A poor face may be in the wrong group, so it speaks only for itself.
        if (faces_[at].who != kNobody && faces_[at].face->isClear()) sums[faces_[at].who].add(vectorAt(at));
      }
      if (sums.empty()) continue;
      for (const std::uint32_t at : group) {
        const auto isHere = [&](Who who) { return sums.contains(who); };
        if (faces_[at].who == kNobody && std::ranges::any_of(faces_[at].refused, isHere))
          sums[kNobody].add(vectorAt(at));
      }
      for (const auto& [who, sum] : sums) {
        const Vector mean = sum.mean();
        for (const std::uint32_t at : group) {
          if (sureness_[at] == kSaid || holds(faces_[at].refused, who)) continue;
          const float alike = 1 + likeness(vectorAt(at), mean);
          if (alike > sureness_[at]) std::tie(sureness_[at], faces_[at].who) = std::pair(alike, who);
        }
      }
    }
  }

  /// A name that files give without a place goes to the group that it keeps turning up with.
  void takeLooseNames() {
    std::vector<std::pair<std::size_t, const Places*>> voted;
    for (const Places& group : groups_) {
      const auto votes = std::ranges::count_if(group, [&](auto at) { return loose_.contains(photoAt(at)); });
      if (votes > 0) voted.emplace_back(votes, &group);
    }
    std::ranges::stable_sort(voted, std::greater(), [](const auto& each) { return each.first; });
    // Each name that finds its face leaves fewer for the others in the photo.
    for (int round = 0; round < 2; ++round) {
      for (const auto& [votes, group] : voted) {
        const Who who = looseNameOf(*group);
        if (who == kNobody) continue;
        for (const std::uint32_t at : *group) {
          if (!holds(faces_[at].refused, who)) faces_[at].who = who;
        }
        weigh(*group);
      }
    }
  }

  /// Numbers the rest from `next` on, and returns how many persons there are.
  Who numberTheRest(Who next) {
    for (Places group : groups_) {
      std::erase_if(group, [&](std::uint32_t at) { return faces_[at].who != kNobody; });
      for (const std::uint32_t at : group) faces_[at].who = next;
      if (!group.empty()) ++next;
      if (group.size() > 1) weigh(group);
    }
    // Two faces of one photo are never one person, unless that was said of both.
    for (std::uint32_t at = 0; at < faces_.size(); ++at) {
      for (std::uint32_t other = at - faces_[at].place; other < at; ++other) {
        const std::uint32_t lesser = sureness_[other] < sureness_[at] ? other : at;
        if (faces_[other].who == faces_[at].who && sureness_[lesser] != kSaid) faces_[lesser].who = kNobody;
      }
    }
    for (NamedFace& face : faces_) {
      if (face.who == kNobody) face.who = next++;
    }
    return next;
  }

 private:
  /// Above one more than any likeness.
  static constexpr float kSaid = 10;

  [[nodiscard]] const Vector& vectorAt(std::uint32_t at) const { return faces_[at].face->vector; }
  [[nodiscard]] Photo photoAt(std::uint32_t at) const { return faces_[at].face->photo; }
  [[nodiscard]] std::span<NamedFace> facesOf(Photo photo) const {
    return std::ranges::equal_range(faces_, photo, {}, [](const NamedFace& it) { return it.face->photo; });
  }

  void weigh(const Places& group) {
    Sum sum;
    for (const std::uint32_t at : group) sum.add(vectorAt(at));
    const Vector mean = sum.mean();
    for (const std::uint32_t at : group) sureness_[at] = 1 + likeness(vectorAt(at), mean);
  }

  [[nodiscard]] Who looseNameOf(const Places& group) const {
    if (std::ranges::any_of(group, [&](auto at) { return faces_[at].who != kNobody; })) return kNobody;
    struct Votes {
      std::size_t count = 0;
      /// In some photo it is the only name left, and this the only face.
      bool isPlain = false;
    };
    std::map<Who, Votes> votes;
    std::size_t voters = 0;
    for (const std::uint32_t at : group) {
      const auto names = loose_.find(photoAt(at));
      if (names == loose_.end()) continue;
      const auto faces = facesOf(photoAt(at));
      std::vector<Who> left = names->second;
      std::erase_if(left, [&](Who who) { return std::ranges::count(faces, who, &NamedFace::who) > 0; });
      const auto rivals = std::ranges::count_if(faces, [&](const NamedFace& it) {
        return &it != &faces_[at] && it.who == kNobody && it.face->isClear();
      });
      voters += !left.empty();
      for (const Who who : left) {
        ++votes[who].count;
        votes[who].isPlain |= left.size() == 1 && rivals == 0 && faces_[at].face->isClear();
      }
    }
    const auto countOf = [](const auto& each) { return each.second.count; };
    const auto best = std::ranges::max_element(votes, {}, countOf);
    if (best == votes.end() || std::ranges::count(votes, countOf(*best), countOf) > 1) return kNobody;
    return best->second.isPlain && 2 * countOf(*best) > voters ? best->first : kNobody;
  }

  std::vector<NamedFace>& faces_;
  std::vector<float> sureness_;
  std::vector<Places> groups_;
  std::map<Photo, std::vector<Who>> loose_;
};

}  // namespace

// Some programs draw their box round the whole head, which is four times the area.
bool isSameFace(const Box& a, const Box& b) {
  const auto holdsMiddle = [](const Box& box, const Box& other) {
    const float x = (other.left + other.right) / 2;
    const float y = (other.top + other.bottom) / 2;
    return x > box.left && x < box.right && y > box.top && y < box.bottom;
  };
  return holdsMiddle(a, b) && holdsMiddle(b, a) && overlap(a, b) > 0.12F;
}

Naming::Naming(const Grouping& grouping, std::span<const Photo> photos, std::vector<Claim> claims,
               Who nameCount)
    : nameCount_(nameCount) {
  for (const auto& [photo, faces] : grouping.photos()) {
    if (!std::ranges::binary_search(photos, photo)) continue;
    for (std::uint32_t place = 0; place < faces.size(); ++place)
      faces_.push_back({&faces[place], place, kNobody, {}});
  }
  Namer namer(faces_);
  const auto turnOf = [](const Claim& claim) {
    return claim.kind == Claim::kIsNotIn ? Claim::kIsNot : claim.kind;
  };
  std::ranges::stable_sort(claims, {}, turnOf);
  for (const Claim& claim : claims) namer.hear(claim);
  namer.spreadNames();
  namer.takeLooseNames();
  persons_.resize(namer.numberTheRest(nameCount));
  for (std::uint32_t at = 0; at < faces_.size(); ++at) persons_[faces_[at].who].push_back(at);
  for (Places& places : persons_)
    std::ranges::stable_sort(places, std::greater(),
                             [&](std::uint32_t at) { return faces_[at].face->looks(); });
}

bool Naming::isOffered(Who who) const {
  const auto isClear = [&](std::uint32_t at) { return faces_[at].face->isClear(); };
  return who < nameCount_ || std::ranges::count_if(persons_[who], isClear) >= std::ptrdiff_t{kFewestOffered};
}

std::vector<Who> Naming::mayBe(Who who) const {
  // Group by group, since a child at two is like itself at four, and hardly like its mean over ten years.
  const auto meansOf = [&](Who person) {
    std::map<GroupNumber, Sum> sums;
    for (const std::uint32_t at : persons_[person]) {
      if (faces_[at].face->isClear()) sums[faces_[at].face->group].add(faces_[at].face->vector);
    }
    std::vector<Vector> means;
    means.reserve(sums.size());
    for (const auto& [group, sum] : sums) means.push_back(sum.mean());
    return means;
  };
  const std::vector<Vector> own = meansOf(who);
  std::set<Photo> photos;
  std::set<Who> refused;
  for (const std::uint32_t at : persons_[who]) {
    photos.insert(faces_[at].face->photo);
    refused.insert(faces_[at].refused.begin(), faces_[at].refused.end());
  }
  std::vector<std::pair<float, Who>> found;
  for (Who other = 0; other < persons_.size(); ++other) {
    const auto rulesOut = [&](std::uint32_t at) {
      return holds(faces_[at].refused, who) || photos.contains(faces_[at].face->photo);
    };
    if (other == who || refused.contains(other) || std::ranges::any_of(persons_[other], rulesOut)) continue;
    float most = 0;
    for (const Vector& theirs : meansOf(other)) {
      for (const Vector& mine : own) most = std::max(most, likeness(mine, theirs));
    }
    if (most >= (isOffered(other) ? kWorthAsking : kWorthAskingOfFew)) found.emplace_back(most, other);
  }
  std::ranges::sort(found, std::greater());
  std::vector<Who> others;
  others.reserve(found.size());
  for (const auto& [alike, other] : found) others.push_back(other);
  return others;
}

}  // namespace huetrail::people
