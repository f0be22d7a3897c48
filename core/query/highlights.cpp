#include "core/query/highlights.hpp"

#include <numeric>

#include "core/describe/signature.hpp"
#include "core/query/conditions.hpp"
#include "core/rank/cheapest.hpp"
#include "core/rank/look.hpp"

namespace huetrail {
namespace {

/// On the scale of merit, where being just like a chosen photo costs kRepetition.
constexpr float kHeart = 100;
constexpr float kFlaw = 10;
constexpr float kStar = 0.6F;
constexpr float kRepetition = 3;
/// Stars count from this many on, and fewer count against a photo.
constexpr float kMiddlingStars = 2.5F;
/// Beyond this a picture is busier, not sharper: leaves would beat every face.
constexpr float kCrispEnough = 0.35F;
/// A mean lightness further than this from the middle costs 1 for each such step. Variety alone would choose
/// the palest and the murkiest.
constexpr float kWellLit = 15;
/// A thumbnail or a sticker has no more.
constexpr std::uint32_t kFewestPixels = 250 * 250;

/// The choice is made among so many for each that is wanted.
constexpr std::size_t kCandidatesEach = 24;
/// Merit is shaken by up to this when those are drawn, so that equals come from all over the page.
constexpr float kShake = 0.3F;

/// Two photos are half alike at this squared distance of their looks, or so many seconds apart.
constexpr float kHalfLook = 130 * 130;
constexpr float kHalfSeconds = 1800;

class Merits {
 public:
  explicit Merits(const Catalogue& catalogue)
      : catalogue_(&catalogue), screenshots_(screenshotsIn(catalogue)) {
    const auto named = [&](const std::string& name) {
      const auto label = catalogue.context().findLabel(name);
      return label ? catalogue.context().column(*label) : PhotoSet();
    };
    hearts_ = named("album:favourites");
    for (std::size_t at = 0; at < rated_.size(); ++at)
      rated_[at] = named(std::string("rating:") += static_cast<char>('1' + at));
  }

  [[nodiscard]] float of(PhotoIndex photo) const {
    const Quality* quality = catalogue_->quality(photo);
    const Row& row = catalogue_->row(photo);
    const bool isFlawed = screenshots_.contains(photo) || isBlurred(*catalogue_, photo) ||
                          isDark(catalogue_->description(photo).signature);
    const bool isSlight = (quality != nullptr && quality->isPaper != 0) ||
                          std::uint64_t{row.width} * row.height < kFewestPixels;
    float merit = quality != nullptr ? std::min(1.0F, crispnessOf(*quality) / kCrispEnough) : 1;
    const float lightness = meanColour(catalogue_->description(photo).signature)[kLightness];
    merit -= std::max(0.0F, std::abs(lightness - 50) / kWellLit - 1);
    for (std::size_t at = 0; at < rated_.size(); ++at)
      merit += rated_[at].contains(photo) ? kStar * (at + 1 - kMiddlingStars) : 0;
    return merit + (hearts_.contains(photo) ? kHeart : 0) - (isFlawed ? kFlaw : 0) -
           (isSlight ? kFlaw / 2 : 0);
  }

 private:
  const Catalogue* catalogue_;
  PhotoSet screenshots_;
  PhotoSet hearts_;
  std::array<PhotoSet, 5> rated_;
};

/// A stack's keeper stands for it, unless another has clearly more merit: a heart, or stars.
PhotoSet oneOfEachStack(const Catalogue& catalogue, PhotoSet photos, const Merits& merits) {
  for (const Stack& stack : catalogue.stacks().all()) {
    std::optional<PhotoIndex> best;
    for (const PhotoIndex member : stack.members) {
      if (!photos.contains(member)) continue;
      if (!best || merits.of(member) > merits.of(*best) + kShake) best = member;
      photos.erase(member);
    }
    if (best) photos.insert(*best);
  }
  return photos;
}

/// From 0 to 1.
float likeness(const Catalogue& catalogue, PhotoIndex a, PhotoIndex b) {
  const auto lookAt = [&](PhotoIndex photo) { return lookOf(catalogue.description(photo).signature); };
  const float look = kHalfLook / (kHalfLook + squaredDistance(lookAt(a), lookAt(b)));
  float time = 0;
  const auto [dateOfA, dateOfB] = std::pair(catalogue.date(a), catalogue.date(b));
  if (dateOfA && dateOfB && dateOfA->precision == Precision::kSecond &&
      dateOfB->precision == Precision::kSecond) {
    const auto seconds = static_cast<float>(std::abs((dateOfA->start - dateOfB->start).count()));
    // It falls slowly, so that days and months apart still differ.
    time = 1 / (1 + std::sqrt(seconds / kHalfSeconds));
  }
  const auto [gistOfA, gistOfB] = std::pair(catalogue.digests().gist(a), catalogue.digests().gist(b));
  if (gistOfA == nullptr || gistOfB == nullptr) return (look + time) / 2;
  const float cosine =
      std::inner_product(gistOfA->begin(), gistOfA->end(), gistOfB->begin(), 0.0F) / (kGistUnit * kGistUnit);
  return (look + time + std::clamp(cosine, 0.0F, 1.0F)) / 3;
}

}  // namespace

std::vector<PhotoIndex> highlightsOf(const Catalogue& catalogue, const PhotoSet& photos, std::size_t count) {
  const Merits merits(catalogue);
  std::vector<PhotoIndex> candidates =
      cheapest(oneOfEachStack(catalogue, photos, merits), count * kCandidatesEach, [&](PhotoIndex photo) {
        constexpr std::uint32_t kGolden = 2654435769U;
        return kShake * static_cast<float>(photo * kGolden) / static_cast<float>(UINT32_MAX) -
               merits.of(photo);
      });
  std::vector<float> own(candidates.size());
  std::ranges::transform(candidates, own.begin(), [&](PhotoIndex photo) { return merits.of(photo); });
  std::vector<float> values = own;
  std::vector<PhotoIndex> chosen;
  while (chosen.size() < std::min(count, candidates.size())) {
    const std::size_t best = std::ranges::max_element(values) - values.begin();
    chosen.push_back(candidates[best]);
    values[best] = -INFINITY;
    for (std::size_t at = 0; at < candidates.size(); ++at)
      values[at] =
          std::min(values[at], own[at] - kRepetition * likeness(catalogue, candidates[at], chosen.back()));
  }
  return chosen;
}

}  // namespace huetrail
