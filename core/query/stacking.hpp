// Stacks as one page has them: of the photos that are in, and without those that it shows one by one.
#pragma once

#include "core/likeness/stacks.hpp"

namespace huetrail {

class Stacking {
 public:
  Stacking(const Stacks& stacks, PhotoSet stackable) : stacks_(&stacks), stackable_(std::move(stackable)) {}

  /// One photo for each tile. Given a belief, a stack's cover is its likeliest member.
  [[nodiscard]] PhotoSet covers(const PhotoSet& photos, std::span<const float> belief = {}) const {
    return stacks_->covers(photos & stackable_, belief) | (photos - stackable_);
  }
  /// The photos, and all that share a tile with them.
  [[nodiscard]] PhotoSet whole(const PhotoSet& photos) const {
    return (stacks_->withMembers(photos & stackable_) & stackable_) | photos;
  }
  /// Visits the photos of this one's tile, itself among them.
  template <typename Visit>
  void forEachMember(PhotoIndex photo, Visit visit) const {
    const auto members = stacks_->members(photo);
    if (members.empty() || !stackable_.contains(photo)) return visit(photo);
    for (const PhotoIndex member : members) {
      if (stackable_.contains(member)) visit(member);
    }
  }
  /// How many photos this one's tile stands for.
  [[nodiscard]] std::size_t count(PhotoIndex photo) const {
    return stackable_.contains(photo) ? stacks_->countIn(photo, stackable_) : 1;
  }

 private:
  const Stacks* stacks_;
  PhotoSet stackable_;
};

}  // namespace huetrail
