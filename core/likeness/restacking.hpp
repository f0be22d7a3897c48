// Brings the stored links up to date. Only the photos that changed and those that they touch are compared,
// and the library's fingerprints pass through a segment at a time.
#pragma once

#include "core/catalogue/catalogue.hpp"
#include "core/likeness/linker.hpp"

namespace huetrail {

class Restacking {
 public:
  /// The catalogue must outlive it.
  explicit Restacking(const Catalogue& catalogue);

  /// First call this for the segments that may have changed. Returns how many photos wait by now.
  std::size_t check(std::size_t number);
  /// The segment whose block of traits `take` wants next. Nothing once the work is done.
  std::optional<std::size_t> wanted();
  void take(StoredView traits);
  /// Of the segments that were checked, and those whose links have changed.
  std::map<std::size_t, Links> results();

 private:
  enum class Stage : std::uint8_t { kChecking, kGathering, kProbing, kLinking, kDone };

  void advance();
  [[nodiscard]] bool isCurrent(PhotoIndex photo) const;

  const Catalogue* catalogue_;
  std::vector<Links> links_;
  PhotoSet checked_;
  /// The photos that have changed, and later also those that must be linked anew with them.
  PhotoSet changed_;
  Stage stage_ = Stage::kChecking;
  /// Segments, the next last.
  std::vector<PhotoIndex> queue_;
  Linker linker_;
};

}  // namespace huetrail
