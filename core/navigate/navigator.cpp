#include "core/navigate/navigator.hpp"

#include <cmath>
#include <limits>

#include "core/navigate/arrange.hpp"
#include "core/navigate/cheapest.hpp"

namespace huetrail {
namespace {

/// About as many photos as the middle of a desktop window shows.
constexpr std::size_t kScreenful = 60;
constexpr std::size_t kFirstPhotoCount = 240;
constexpr std::size_t kNearbyCount = 8;
/// The first children cover this many of the photos that just missed the screen.
constexpr std::size_t kRunnerUpCount = 120;
/// Steering stops before the node holds less of the belief than this, or would not fill the screen. In a
/// small library it may go down to one photo in kSmallestShare.
constexpr double kKeptBelief = 0.6;
/// The first step down may keep less, or most picks would stay at the top and show no lattice at all.
constexpr double kKeptByFirstStep = 0.4;
constexpr std::size_t kSmallestShare = 8;

PhotoSet paintedAlike(const Catalogue& catalogue, const PhotoSet& photos, const Painting& painting) {
  PhotoSet alike;
  photos.forEach([&](PhotoIndex photo) {
    if (matches(catalogue.description(photo).memberships, painting)) alike.insert(photo);
  });
  return alike;
}

/// The photos that go before the node's others: the pick just made, a painting's exact matches, or else
/// the reduced content.
PhotoSet foremost(const Catalogue& catalogue, const Position& position, const Trail& trail) {
  const PhotoSet& extent = position.node.extent;
  if (!trail.steers()) return position.view.reducedContent(position.node) - trail.seen();
  if (!trail.latestPick() && !trail.example)
    return paintedAlike(catalogue, extent, trail.painting) - trail.seen();
  const auto picked = trail.choices.empty() ? std::nullopt : trail.choices.back().picked;
  return picked ? PhotoSet(Photos{*picked}) & extent : PhotoSet();
}

Photos arranged(const Catalogue& catalogue, const Place& place, const Position& position,
                const Belief& belief, std::size_t limit) {
  const PhotoSet& extent = position.node.extent;
  if (const Taken moment = place.around ? catalogue.taken(*place.around) : std::nullopt)
    return around(catalogue, extent, *moment, limit);
  if (place.order != Order::kLook) return byDate(catalogue, extent, place.order == Order::kNewest, limit);

  Photos photos;
  PhotoSet left = extent;
  const auto append = [&](const PhotoSet& group, bool ranked) {
    const std::size_t room = limit - photos.size();
    if (room == 0) return;
    const Photos more = ranked ? likeliest(catalogue, group, belief, room) : spanning(catalogue, group, room);
    photos.insert(photos.end(), more.begin(), more.end());
    left -= group;
  };
  append(foremost(catalogue, position, place.trail), place.trail.steers());
  if (!place.trail.steers()) append(left - place.trail.seen(), false);
  append(PhotoSet(left), true);
  return photos;
}

/// Without a belief, those that miss the node's labels by least. Facts are never near misses.
Photos justOutside(const Catalogue& catalogue, const Position& position, const Trail& trail,
                   const Belief& belief) {
  const auto firstFact = std::lower_bound(position.address.begin(), position.address.end(), kLookLabelCount);
  const PhotoSet outside =
      position.view.node({firstFact, position.address.end()}).extent - position.node.extent;
  if (trail.steers()) return likeliest(catalogue, outside, belief, kNearbyCount);
  return cheapest(outside - trail.seen(), kNearbyCount, [&](PhotoIndex photo) {
    float agreement = 1;
    for (auto label = position.address.begin(); label != firstFact; ++label)
      agreement *= 1.0F + catalogue.description(photo).memberships[*label];
    return -agreement;
  });
}

}  // namespace

Labels Navigator::steer(const Place& place) {
  const Position start(*catalogue_, place);
  const auto pick = place.trail.latestPick();
  if (!pick) return start.address;

  Belief odds = believer_.belief(place.trail);
  float highest = std::numeric_limits<float>::lowest();
  start.node.extent.forEach([&](PhotoIndex photo) { highest = std::max(highest, odds[photo]); });
  start.node.extent.forEach([&](PhotoIndex photo) { odds[photo] = std::exp(odds[photo] - highest); });
  const auto massOf = [&](const PhotoSet& photos) {
    double mass = 0;
    photos.forEach([&](PhotoIndex photo) { mass += odds[photo]; });
    return mass;
  };

  const double wholeMass = massOf(start.node.extent);
  const std::size_t leastSize = std::min(kScreenful, start.node.extent.size() / kSmallestShare);
  Labels labels = start.address;
  for (PhotoSet extent = start.node.extent;;) {
    std::optional<Label> next;
    double nextMass = wholeMass * (labels == start.address ? kKeptByFirstStep : kKeptBelief);
    for (const Label label : catalogue_->key(*pick)) {
      const PhotoSet fewer = extent & catalogue_->context().column(label);
      if (label >= kColourLabelCount || fewer == extent) continue;
      const double mass = massOf(fewer);
      if (mass >= nextMass && hasMoreBesideBurst(*catalogue_, fewer, *pick, leastSize))
        std::tie(next, nextMass) = std::pair(label, mass);
    }
    if (!next) return addressOf(start.view, start.view.node(labels), labels);
    extent &= catalogue_->context().column(*next);
    labels = united(std::move(labels), {*next});
  }
}

Page Navigator::page(const Place& place) {
  const Position position(*catalogue_, place);
  const auto& [view, node, address] = position;
  if (node.extent.empty()) return {};
  const Belief& belief = believer_.belief(place.trail);
  const bool steered = place.trail.steers();

  Page page;
  page.address = address;
  page.count = node.extent.size();
  page.photos = arranged(*catalogue_, place, position, belief, kFirstPhotoCount);
  page.nearby = justOutside(*catalogue_, position, place.trail, belief);

  const auto onScreen = PhotoSet(std::span(page.photos).first(std::min(kScreenful, page.photos.size())));
  Sampler sampler(*catalogue_, view, address, steered ? &belief : nullptr);
  sampler.reserve(PhotoSet(page.nearby));
  sampler.reserve(onScreen);
  sampler.reserve(place.trail.seen());

  PhotoSet wanted = node.extent;
  if (steered && page.count > kScreenful)
    wanted = PhotoSet(
        cheapest(node.extent - onScreen, kRunnerUpCount, [&](PhotoIndex photo) { return -belief[photo]; }));
  for (const Node& child : firstChildren(view, node, wanted))
    page.narrower.push_back(sampler.describe(child));
  for (const Node& parent : view.parents(node)) page.broader.push_back(sampler.describe(parent, node.extent));
  std::stable_sort(page.broader.begin(), page.broader.end(), [&](const Neighbour& a, const Neighbour& b) {
    return steered ? belief[a.samples[0]] > belief[b.samples[0]] : a.count > b.count;
  });
  return page;
}

Photos Navigator::listing(const Place& place) {
  const Position position(*catalogue_, place);
  return arranged(*catalogue_, place, position, believer_.belief(place.trail), position.node.extent.size());
}

std::vector<Neighbour> Navigator::allChildren(const Place& place) {
  const auto [view, node, address] = Position(*catalogue_, place);
  const Belief& belief = believer_.belief(place.trail);
  Sampler sampler(*catalogue_, view, address, place.trail.steers() ? &belief : nullptr);
  std::vector<Neighbour> children;
  for (const Node& child : occupiedChildren(view, node)) children.push_back(sampler.describe(child));
  return children;
}

}  // namespace huetrail
