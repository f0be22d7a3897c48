// Short ways to write facts and queries, and to list what they find.
#pragma once

#include "core/query/ordering.hpp"
#include "tests/core/scenes.hpp"

namespace huetrail {

inline Facts factsOf(Catalogue& catalogue, std::string_view date,
                     const std::vector<std::string>& labels = {}) {
  Facts facts{parseDate(date), {}};
  for (const std::string& name : labels) facts.labels.push_back({catalogue.labelNamed(name)});
  return facts;
}

/// Each label is a filter of its own.
inline Query queryOf(const Labels& labels) {
  Query query;
  for (const Label label : labels) query.filters.push_back({{label}});
  return query;
}

inline Photos listingOf(const Catalogue& catalogue, const Query& query, const Tiling& tiling = {}) {
  Ranker ranker(catalogue);
  return tilesOf(Answer(ranker, query), tiling).photos;
}

inline Photos sorted(Photos photos) {
  std::ranges::sort(photos);
  return photos;
}

}  // namespace huetrail
