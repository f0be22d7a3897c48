#include "core/rank/shortlist.hpp"

#include "core/rank/cheapest.hpp"

namespace huetrail {
namespace {

constexpr std::size_t kSampledPerGroup = 8;
/// The bar is found among one photo in this many.
constexpr std::size_t kBarStep = 16;

std::vector<Features> featuresOf(const Catalogue& catalogue, std::span<const PhotoIndex> photos) {
  std::vector<Features> features;
  features.reserve(photos.size());
  for (const PhotoIndex photo : photos)
    features.push_back(featuresOf(catalogue.description(photo), catalogue.digests().gist(photo)));
  return features;
}

}  // namespace

Centres centresOf(const Catalogue& catalogue, std::size_t groupCount) {
  Centres centres;
  const PhotoSet& all = catalogue.context().photos();
  const PhotoSet read = all & catalogue.digests().withGist();
  for (const Way way : kWays) {
    if (way == kBySubject && read.size() < kFewestGroupedGists) continue;
    const Photos sample = (way == kBySubject ? read : all).sample(kSampledPerGroup * groupCount);
    centres[way] = centresOf(featuresOf(catalogue, sample), way, groupCount);
  }
  return centres;
}

std::vector<Groups> groupsOf(const Catalogue& catalogue, std::size_t segment) {
  Photos photos(catalogue.segment(segment).size());
  for (std::size_t slot = 0; slot < photos.size(); ++slot) photos[slot] = segment * kSegmentSize + slot;
  return groupsOf(featuresOf(catalogue, photos), catalogue.digests().centres());
}

PhotoSet shortlistOf(const PhotoSet& photos, const Belief& belief, std::size_t fewest) {
  if (photos.size() <= fewest) return photos;
  const std::size_t count = std::clamp(photos.size() / 3, fewest, 4 * fewest);
  const PhotoSet few(photos.sample(photos.size() / kBarStep + 1));
  const float bar =
      belief[cheapest(few, count / kBarStep + 1, [&](PhotoIndex photo) { return -belief[photo]; }).back()];
  // A group's photos all have one belief, and a group may be huge.
  std::size_t atBar = 0;
  return photos.where(
      [&](PhotoIndex photo) { return belief[photo] > bar || (belief[photo] == bar && atBar++ < count / 4); });
}

}  // namespace huetrail
