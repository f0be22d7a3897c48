// The photos' subject vectors: whole for sentences and examples, and as gists for picks.
#pragma once

#include <deque>

#include "core/rank/projection.hpp"
#include "core/rank/trail.hpp"

namespace huetrail {

class Vectors {
 public:
  /// The first vector of another model drops all those of the last.
  void set(const std::string& model, PhotoIndex photo, const SubjectVector& vector);
  /// Gives the new vectors their gists, and all of them new ones when the collection has outgrown the old.
  void settle();
  /// For a gallery, which has no whole vectors. By photo index.
  void setGists(std::vector<Gist> gists);

  [[nodiscard]] const PhotoSet& read() const { return read_; }
  [[nodiscard]] bool understands(const Meaning& meaning) const;
  [[nodiscard]] bool hasGists() const { return !withGist_.empty(); }
  /// Null if it has none.
  [[nodiscard]] const Gist* gist(PhotoIndex photo) const {
    return withGist_.contains(photo) ? &gists_[photo] : nullptr;
  }

  /// A meaning, ready to be compared with many photos.
  class Probe {
   public:
    explicit Probe(const Meaning& meaning);

   private:
    friend Vectors;
    std::array<std::int16_t, kVectorLength> values_{};
  };
  /// The photo must have been read.
  [[nodiscard]] float cosine(PhotoIndex photo, const Probe& probe) const;

  /// Rises when all that was worked out from the vectors is void.
  [[nodiscard]] std::size_t era() const { return era_; }
  /// The photos whose vectors were set in this era, in that order.
  [[nodiscard]] const Photos& changes() const { return changes_; }

 private:
  void project(PhotoIndex photo);
  void beginEra();

  std::string model_;
  /// A deque grows without holding its elements twice.
  std::deque<SubjectVector> vectors_;
  PhotoSet read_;
  Photos unsettled_;

  Projection projection_;
  std::size_t fittedCount_ = 0;
  std::vector<Gist> gists_;
  PhotoSet withGist_;

  std::size_t era_ = 0;
  Photos changes_;
};

}  // namespace huetrail
