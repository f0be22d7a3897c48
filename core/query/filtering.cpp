#include "core/query/filtering.hpp"

namespace huetrail {
namespace {

PhotoSet passingOf(const Catalogue& catalogue, const Filter& filter, const PhotoSet& library) {
  PhotoSet photos = catalogue.context().havingAny(filter.labels) & library;
  for (const DateRange& range : filter.ranges) {
    library.forEach([&](PhotoIndex photo) {
      if (const auto date = catalogue.date(photo); date && range.holds(*date)) photos.insert(photo);
    });
  }
  for (const Condition& condition : filter.conditions) photos |= meeting(catalogue, condition, library);
  return filter.isDenied ? library - photos : photos;
}

}  // namespace

Filtering::Filtering(const Catalogue& catalogue, const Query& query, PhotoSet library)
    : catalogue_(&catalogue), filters_(&query.filters), unfiltered_(std::move(library)) {
  for (const Filter& filter : query.filters) passing_.push_back(passingOf(catalogue, filter, unfiltered_));
  if (query.named) unfiltered_ &= *query.named;
  if (query.withoutScreenshots) unfiltered_ -= screenshotsIn(catalogue);
  in_ = inWith([](std::size_t) { return true; });
}

std::optional<Label> Filtering::list() const {
  for (const Filter& filter : filters()) {
    const auto label = filter.soleLabel();
    if (label && catalogue_->context().familyOf(*label).isList) return label;
  }
  return std::nullopt;
}

PhotoSet Filtering::undecided() const {
  PhotoSet possible = unfiltered_;
  for (std::size_t filter = 0; filter < passing_.size(); ++filter) {
    PhotoSet mayPass = passing_[filter];
    for (const Label label : filters()[filter].isDenied ? Labels() : filters()[filter].labels)
      mayPass |= catalogue_->awaiting(catalogue_->context().familyOf(label));
    possible &= mayPass;
  }
  return possible - in_;
}

FacetCounts facetCounts(const Filtering& filtering, std::optional<std::size_t> filter) {
  const Context& context = filtering.catalogue().context();
  const PhotoSet others = filtering.inWith([&](std::size_t each) { return each != filter; });
  FacetCounts counts{context.counts(others), {}};
  counts.pressed = counts.own;
  if (!filter) return counts;

  // Nearly all labels leave the same ones of the chosen standing, so few passes over the photos are made.
  std::map<Labels, std::vector<std::uint32_t>> byStanding;
  for (Label label = 0; label < context.labelCount(); ++label) {
    Labels standing = filtering.filters()[*filter].labels;
    std::erase_if(standing, [&](Label chosen) { return context.isWithin(label, chosen); });
    std::vector<std::uint32_t>& joined = byStanding[standing];
    if (joined.empty()) {
      const PhotoSet stillIn = others & context.havingAny(standing);
      joined = context.counts(others - stillIn);
      const std::size_t size = stillIn.size();
      for (std::uint32_t& count : joined) count += size;
    }
    counts.pressed[label] = joined[label];
  }
  return counts;
}

}  // namespace huetrail
