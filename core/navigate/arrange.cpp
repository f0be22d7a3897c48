#include "core/navigate/arrange.hpp"

#include <cmath>
#include <limits>
#include <queue>

#include "core/navigate/cheapest.hpp"
#include "core/navigate/look.hpp"

namespace huetrail {
namespace {

/// How many photos at the start of an order are chosen for variety, and among how many.
constexpr std::size_t kVariedCount = 120;
constexpr std::size_t kLikelyPoolSize = 1000;
constexpr std::size_t kSpanningPoolSize = 500;
/// Within this squared distance, a shot already placed lowers another's belief, by up to a factor of e.
constexpr float kBurstReach = 80 * 80;
constexpr std::size_t kAroundCount = 40;
constexpr double kNever = std::numeric_limits<double>::infinity();

std::vector<Look> looksOf(const Catalogue& catalogue, std::span<const PhotoIndex> photos) {
  std::vector<Look> looks;
  looks.reserve(photos.size());
  for (const PhotoIndex photo : photos) looks.push_back(lookOf(catalogue.description(photo).signature));
  return looks;
}

/// Takes the item of the highest worth, again and again. Taking one may only lower the others' worth, so
/// an item that still leads once its worth is brought up to date is the best, and most are never asked.
template <typename WorthOf, typename Take>
void takeGreedily(std::size_t items, std::size_t wanted, WorthOf worthOf, Take take) {
  std::priority_queue<std::pair<float, int>> queue;
  for (int item = 0; item < static_cast<int>(items); ++item) queue.emplace(worthOf(item), -item);
  while (wanted > 0 && !queue.empty()) {
    const int item = -queue.top().second;
    queue.pop();
    const std::pair current(worthOf(item), -item);
    if (!queue.empty() && current < queue.top()) {
      queue.push(current);
    } else {
      take(item);
      --wanted;
    }
  }
}

/// `first`, then the others of `all`.
Photos leading(Photos first, const Photos& all, std::size_t limit) {
  const PhotoSet placed(first);
  for (auto photo = all.begin(); photo != all.end() && first.size() < limit; ++photo) {
    if (!placed.contains(*photo)) first.push_back(*photo);
  }
  return first;
}

double secondsOf(std::chrono::local_seconds moment) { return moment.time_since_epoch().count(); }

}  // namespace

Photos likeliest(const Catalogue& catalogue, const PhotoSet& photos, const Belief& belief,
                 std::size_t limit) {
  const Photos ranked =
      cheapest(photos, std::max(limit, kLikelyPoolSize), [&](PhotoIndex photo) { return -belief[photo]; });
  const auto looks = looksOf(catalogue, std::span(ranked).first(std::min(ranked.size(), kLikelyPoolSize)));
  std::vector<int> taken;
  const auto worthOf = [&](int item) {
    float worth = belief[ranked[item]];
    for (const int other : taken)
      worth -= std::max(0.0F, 1 - squaredDistance(looks[item], looks[other]) / kBurstReach);
    return worth;
  };
  Photos varied;
  takeGreedily(looks.size(), std::min(limit, kVariedCount), worthOf, [&](int item) {
    taken.push_back(item);
    varied.push_back(ranked[item]);
  });
  return leading(std::move(varied), ranked, limit);
}

bool hasMoreBesideBurst(const Catalogue& catalogue, const PhotoSet& photos, PhotoIndex shot,
                        std::size_t count) {
  const Look look = lookOf(catalogue.description(shot).signature);
  std::size_t others = 0;
  photos.forEach([&](PhotoIndex photo) {
    if (others <= count &&
        squaredDistance(lookOf(catalogue.description(photo).signature), look) > kBurstReach / 2)
      ++others;
  });
  return others > count;
}

// Greedy k-medoids: each next photo is the one that brings the pool nearest to some photo shown.
Photos spanning(const Catalogue& catalogue, const PhotoSet& photos, std::size_t limit) {
  const Photos all = photos.toVector();
  Photos pool(std::min(all.size(), kSpanningPoolSize));
  for (std::size_t i = 0; i < pool.size(); ++i) pool[i] = all[i * all.size() / pool.size()];
  const auto looks = looksOf(catalogue, pool);

  const std::size_t size = pool.size();
  std::vector<std::int16_t> distances(size * size);
  for (std::size_t a = 0; a < size; ++a) {
    for (std::size_t b = 0; b < a; ++b)
      distances[a * size + b] = distances[b * size + a] = std::sqrt(squaredDistance(looks[a], looks[b]));
  }
  std::vector<std::int16_t> gaps(size, std::numeric_limits<std::int16_t>::max());
  const auto worthOf = [&](int item) {
    int gain = 0;
    for (std::size_t other = 0; other < size; ++other)
      gain += std::max(0, gaps[other] - distances[item * size + other]);
    return static_cast<float>(gain);
  };
  Photos medoids;
  takeGreedily(size, std::min(limit, kVariedCount), worthOf, [&](int item) {
    for (std::size_t other = 0; other < size; ++other)
      gaps[other] = std::min(gaps[other], distances[item * size + other]);
    medoids.push_back(pool[item]);
  });
  return leading(std::move(medoids), all, limit);
}

Photos byDate(const Catalogue& catalogue, const PhotoSet& photos, bool newestFirst, std::size_t limit) {
  return cheapest(photos, limit, [&](PhotoIndex photo) {
    const Taken taken = catalogue.taken(photo);
    return taken ? secondsOf(*taken) * (newestFirst ? -1 : 1) : kNever;
  });
}

Photos around(const Catalogue& catalogue, const PhotoSet& photos, std::chrono::local_seconds moment,
              std::size_t limit) {
  Photos nearest = cheapest(photos, std::max(limit, kAroundCount), [&](PhotoIndex photo) {
    const Taken taken = catalogue.taken(photo);
    return taken ? std::abs(secondsOf(*taken) - secondsOf(moment)) : kNever;
  });
  const auto closest = PhotoSet(std::span(nearest).first(std::min(nearest.size(), kAroundCount)));
  return leading(byDate(catalogue, closest, false, limit), nearest, limit);
}

}  // namespace huetrail
