// Which photos a query lets in, and how many each further filter would leave.
#pragma once

#include "core/catalogue/catalogue.hpp"
#include "core/query/query.hpp"

namespace huetrail {

class Filtering {
 public:
  /// Both must outlive it.
  Filtering(const Catalogue& catalogue, const Query& query)
      : Filtering(catalogue, query, catalogue.visible()) {}
  /// As if the library were these photos.
  Filtering(const Catalogue& catalogue, const Query& query, PhotoSet library);

  [[nodiscard]] const Catalogue& catalogue() const { return *catalogue_; }
  [[nodiscard]] const std::vector<Filter>& filters() const { return *filters_; }
  [[nodiscard]] const PhotoSet& in() const { return in_; }
  /// The photos of the library that one filter lets in.
  [[nodiscard]] const PhotoSet& passing(std::size_t filter) const { return passing_[filter]; }

  /// The photos that would be in with only some of the filters, chosen by their places in the query.
  template <typename IsKept>
  [[nodiscard]] PhotoSet inWith(IsKept isKept) const {
    PhotoSet photos = unfiltered_;
    for (std::size_t filter = 0; filter < passing_.size(); ++filter) {
      if (isKept(filter)) photos &= passing_[filter];
    }
    return photos;
  }

  /// The list, such as an album, that the query is inside.
  [[nodiscard]] std::optional<Label> list() const;
  /// The photos that might be in, once they have the labels that they wait for.
  [[nodiscard]] PhotoSet undecided() const;

 private:
  const Catalogue* catalogue_;
  const std::vector<Filter>* filters_;
  PhotoSet unfiltered_;
  std::vector<PhotoSet> passing_;
  PhotoSet in_;
};

/// Both by label.
struct FacetCounts {
  /// The photos that have it and pass the other filters.
  std::vector<std::uint32_t> own;
  /// The photos that are in once it joins the filter, in place of any label that it is nested in.
  std::vector<std::uint32_t> pressed;
};

/// Without a `filter` to join, each label would be a filter of its own.
FacetCounts facetCounts(const Filtering& filtering, std::optional<std::size_t> filter);

}  // namespace huetrail
