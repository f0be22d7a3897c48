// Short ways to write facts and queries, and to list what they find.
#pragma once

#include "core/query/ordering.hpp"
#include "tests/core/scenes.hpp"

namespace huetrail {

/// A label of a folder gives it a file there.
inline Facts factsOf(const std::string& date, const std::vector<std::string>& labels = {}) {
  Facts facts{.taken = date, .uncorrectedTaken = date, .ownTaken = date};
  for (const std::string& name : labels) {
    const std::string value(valueOf(name));
    if (name.starts_with("folder:"))
      facts.files.push_back({.root = "disk", .path = value + "/a.jpg"});
    else
      facts.values.emplace_back(familyOfName(name).fact, value);
  }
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
