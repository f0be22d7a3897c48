#include "core/rank/vectors.hpp"

#include <cmath>
#include <numeric>

#include "core/rank/simd.hpp"

namespace huetrail {
namespace {

constexpr std::size_t kSampleSize = 1500;
constexpr float kProbeUnit = 1 << 14;

/// Fitting again costs time in proportion to the collection, and a large one changes little as it grows.
bool hasOutgrown(std::size_t count, std::size_t fitted) {
  if (fitted < kSampleSize / 4) return 4 * count > 5 * fitted;
  return count > (fitted < 4 * kSampleSize ? 2 : 4) * fitted;
}

}  // namespace

void Vectors::beginEra() {
  ++era_;
  changes_.clear();
}

void Vectors::set(const std::string& model, PhotoIndex photo, const SubjectVector& vector) {
  if (!(vector.scale > 0 && vector.scale < 1)) return;
  if (model != model_) {
    const std::size_t era = era_;
    *this = {};
    era_ = era + 1;
    model_ = model;
  }
  if (photo >= vectors_.size()) vectors_.resize(photo + 1);
  vectors_[photo] = vector;
  read_.insert(photo);
  unsettled_.push_back(photo);
}

void Vectors::project(PhotoIndex photo) {
  gists_[photo] = projection_.gistOf(vectors_[photo]);
  if (gists_[photo] == Gist{})
    withGist_.erase(photo);
  else
    withGist_.insert(photo);
}

void Vectors::settle() {
  if (unsettled_.empty()) return;
  gists_.resize(vectors_.size());
  if (hasOutgrown(read_.size(), fittedCount_)) {
    const Photos all = read_.toVector();
    std::vector<const SubjectVector*> sample(std::min(all.size(), kSampleSize));
    for (std::size_t i = 0; i < sample.size(); ++i)
      sample[i] = &vectors_[all[std::uint64_t{i} * all.size() / sample.size()]];
    projection_ = Projection(sample);
    fittedCount_ = all.size();
    for (const PhotoIndex photo : all) project(photo);
    beginEra();
  } else {
    for (const PhotoIndex photo : unsettled_) project(photo);
    changes_.insert(changes_.end(), unsettled_.begin(), unsettled_.end());
  }
  unsettled_.clear();
}

void Vectors::setGists(std::vector<Gist> gists) {
  gists_ = std::move(gists);
  withGist_ = {};
  for (PhotoIndex photo = 0; photo < gists_.size(); ++photo) {
    if (gists_[photo] != Gist{}) withGist_.insert(photo);
  }
  beginEra();
}

bool Vectors::understands(const Meaning& meaning) const {
  return meaning.model == model_ && meaning.vector.size() == kVectorLength && !read_.empty();
}

Vectors::Probe::Probe(const Meaning& meaning) {
  const auto& vector = meaning.vector;
  const float length = std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0F));
  if (vector.size() != kVectorLength || !std::isnormal(length)) return;
  for (std::size_t i = 0; i < kVectorLength; ++i)
    values_[i] = static_cast<std::int16_t>(std::rint(vector[i] / length * kProbeUnit));
}

float Vectors::cosine(PhotoIndex photo, const Probe& probe) const {
  const SubjectVector& vector = vectors_[photo];
  return static_cast<float>(simd::dot(vector.values, probe.values_)) * vector.scale * (1 / kProbeUnit);
}

}  // namespace huetrail
