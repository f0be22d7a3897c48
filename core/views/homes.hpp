// Where the user lived in each year: the town that has photos in the most months.
#pragma once

#include "core/catalogue/catalogue.hpp"

namespace huetrail {

/// A town's label, where it has districts under it; a region's or a country's for a smaller `depth`.
Label townLevel(const Context& context, Label place, std::size_t depth = 3);

class Homes {
 public:
  explicit Homes(const Catalogue& catalogue);

  /// Of a photo with a date and a town. Nothing where no home is known.
  [[nodiscard]] std::optional<bool> isAway(PhotoIndex photo) const;

 private:
  const Catalogue* catalogue_;
  /// By year, a photo that was taken there.
  std::map<int, PhotoIndex> homes_;
};

}  // namespace huetrail
