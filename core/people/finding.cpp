#include "core/people/finding.hpp"

#include <cmath>
#include <numeric>

#include "core/image/reduce.hpp"
#include "core/people/vectors.hpp"

namespace huetrail::people {
namespace {

constexpr std::array kStrides{8, 16, 32};
/// The detector misses faces that are much wider than this.
constexpr int kSmallOverviewSide = 128;
constexpr int kLargestLoneOverview = 400;
/// In the overview. The detector is unsure of a face that is no larger, and draws its box up to twice too
/// wide.
constexpr float kSpeckSide = 21;
/// A photo in which no face is found has time for more glances.
constexpr std::size_t kFirstSpecks = 7;
constexpr std::size_t kMostSpecks = 48;
constexpr float kGlanceSurround = 2;
constexpr float kWorthAGlance = 0.012F;
constexpr float kWorthALook = 0.5F;
constexpr float kIsAFace = 0.75F;
/// Boxes that overlap by more are of one face.
constexpr float kSameFace = 0.3F;
/// A narrower face says nothing of who it is.
constexpr float kFewestPixels = 20;
/// A crowd has more, and each costs 50 ms.
constexpr std::size_t kMostFaces = 60;
/// Lower than among photos, since one video shows few people.
constexpr float kSameInAVideo = 0.4F;
/// A close-up's side against the longer side of its face.
constexpr float kSurround = 1.6F;
/// A face with this many pixels gains nothing by more.
constexpr float kEnoughPixels = 80;
/// Bounds the memory that a picture takes.
constexpr int kLargestNeededSide = 3000;
constexpr Landmarks kTemplate{
    {{38.79F, 52.2F}, {74.03F, 52.0F}, {56.53F, 72.24F}, {42.05F, 92.87F}, {71.23F, 92.7F}}};

std::vector<float> planesOf(const Picture& picture, Size size, std::array<int, 3> channels) {
  std::vector<float> planes(3 * size.area());
  for (int plane = 0; plane < 3; ++plane) {
    for (int y = 0; y < picture.size.height; ++y) {
      const std::uint8_t* row = picture.row(y) + channels[plane];
      float* into = &planes[plane * size.area() + y * size.width];
      for (int x = 0; x < picture.size.width; ++x) into[x] = row[4 * x];
    }
  }
  return planes;
}

std::vector<Sighting> distinct(std::vector<Sighting> all) {
  std::ranges::stable_sort(all, std::greater(), &Sighting::score);
  std::vector<Sighting> kept;
  for (const Sighting& each : all) {
    if (std::ranges::none_of(kept, [&](const Sighting& it) { return overlap(it.box, each.box) > kSameFace; }))
      kept.push_back(each);
  }
  return kept;
}

/// From pixels of a view of this part of the picture to shares of the picture, cut off at its edges.
Box within(const Box& part, const Box& box, Size view) {
  const auto across = [&](float x) {
    return std::clamp(part.left + x / view.width * part.width(), 0.0F, 1.0F);
  };
  const auto down = [&](float y) {
    return std::clamp(part.top + y / view.height * part.height(), 0.0F, 1.0F);
  };
  return {across(box.left), down(box.top), across(box.right), down(box.bottom)};
}

std::uint8_t byteOf(float value) { return value > 0 ? std::lround(std::min(value, 255.0F)) : 0; }

float turnOf(const Landmarks& at) {
  const Point eyes{at[1].x - at[0].x, at[1].y - at[0].y};
  const Point off{at[2].x - (at[0].x + at[1].x + at[3].x + at[4].x) / 4,
                  at[2].y - (at[0].y + at[1].y + at[3].y + at[4].y) / 4};
  return std::abs(off.x * eyes.x + off.y * eyes.y) / std::max(eyes.x * eyes.x + eyes.y * eyes.y, 1.0F);
}

/// Over the eyes, nose and mouth: how far a pixel is from those two away, against the spread of them all.
float detailOf(const Picture& aligned) {
  const auto green = [&](int x, int y) -> double { return aligned.row(y)[4 * x + 1]; };
  double count = 0, sum = 0, squares = 0, edges = 0;
  for (int y = 40; y < 100; ++y) {
    for (int x = 30; x < 82; ++x, ++count) {
      const double edge =
          green(x, y) - (green(x - 2, y) + green(x + 2, y) + green(x, y - 2) + green(x, y + 2)) / 4;
      sum += green(x, y);
      squares += green(x, y) * green(x, y);
      edges += edge * edge;
    }
  }
  return std::sqrt(edges / (squares - sum * sum / count + count));
}

}  // namespace

Size padded(Size size) { return {(size.width + 31) / 32 * 32, (size.height + 31) / 32 * 32}; }

std::vector<float> detectorInput(const Picture& picture) {
  return planesOf(picture, padded(picture.size), {2, 1, 0});
}

std::vector<Sighting> sightingsIn(std::span<const float> outputs, Size size, float leastScore) {
  const auto [width, height] = padded(size);
  std::size_t cells = 0;
  for (const int stride : kStrides) cells += (width / stride) * (height / stride);
  if (outputs.size() != 16 * cells) return {};
  std::vector<Sighting> all;
  std::size_t cell = 0;
  for (const int stride : kStrides) {
    for (int y = 0; y < height; y += stride) {
      for (int x = 0; x < width; x += stride, ++cell) {
        const float score = std::sqrt(outputs[cell] * outputs[cells + cell]);
        if (!(score >= leastScore)) continue;
        const auto pointAt = [&](const float* pair) {
          return Point{x + pair[0] * stride, y + pair[1] * stride};
        };
        const float* box = &outputs[2 * cells + 4 * cell];
        const Point middle = pointAt(box);
        const Point half{std::exp(box[2]) * stride / 2, std::exp(box[3]) * stride / 2};
        Sighting& sighting = all.emplace_back();
        sighting.score = score;
        sighting.box = {middle.x - half.x, middle.y - half.y, middle.x + half.x, middle.y + half.y};
        for (std::size_t at = 0; at < sighting.landmarks.size(); ++at)
          sighting.landmarks[at] = pointAt(&outputs[6 * cells + 10 * cell + 2 * at]);
      }
    }
  }
  return distinct(std::move(all));
}

Placement alignmentOf(const Landmarks& landmarks) {
  const auto meanOf = [](const Landmarks& points) {
    Point mean;
    for (const auto [x, y] : points) mean = {mean.x + x / points.size(), mean.y + y / points.size()};
    return mean;
  };
  // Least squares from the picture to the template, as SFace was trained, and then the inverse of that.
  const Point from = meanOf(landmarks);
  const Point to = meanOf(kTemplate);
  float along = 0, round = 0, spread = 0;
  for (std::size_t at = 0; at < landmarks.size(); ++at) {
    const Point a{landmarks[at].x - from.x, landmarks[at].y - from.y};
    const Point b{kTemplate[at].x - to.x, kTemplate[at].y - to.y};
    along += a.x * b.x + a.y * b.y;
    round += a.x * b.y - a.y * b.x;
    spread += a.x * a.x + a.y * a.y;
  }
  const float factor = spread / std::max(along * along + round * round, 1.0F);
  const Point across{along * factor, -round * factor};
  const Point down{-across.y, across.x};
  return {{from.x - to.x * across.x - to.y * down.x, from.y - to.x * across.y - to.y * down.y}, across, down};
}

std::vector<Face> facesOfVideo(std::span<const std::vector<Face>> frames) {
  std::vector<Face> all;
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    for (Face face : frames[frame]) {
      face.box.left += frame;
      face.box.right += frame;
      all.push_back(face);
    }
  }
  const auto worth = [](const Face& face) { return std::pair(face.isClear(), face.looks()); };
  std::ranges::stable_sort(all, std::greater(), worth);
  std::vector<Face> kept;
  for (const Face& face : all) {
    const auto isTheirs = [&](const Face& other) {
      return other.frame() != face.frame() && likeness(other.vector, face.vector) >= kSameInAVideo;
    };
    if (kept.size() < kMostFaces && std::ranges::none_of(kept, isTheirs)) kept.push_back(face);
  }
  return kept;
}

std::vector<Size> Search::overviews() const {
  if (size_.longSide() <= kLargestLoneOverview) return {size_};
  return {fitWithin(size_, kOverviewSide), fitWithin(size_, kSmallOverviewSide)};
}

void Search::note(const Sighting& sighting) {
  if (sighting.box.width() * size_.width < kFewestPixels) return;
  noticed_.push_back(sighting);
  noticed_ = distinct(std::move(noticed_));
  noticed_.resize(std::min(noticed_.size(), kMostFaces));
}

void Search::notice(std::span<const float> outputs, Size overview) {
  const bool isSharpest = overview.longSide() == kOverviewSide && overview != size_;
  for (Sighting sighting : sightingsIn(outputs, overview, isSharpest ? kWorthAGlance : kWorthALook)) {
    const bool isSpeck = sighting.score < kWorthALook;
    if (isSpeck && (sighting.box.width() > 2 * kSpeckSide || specks_.size() == kMostSpecks)) continue;
    if (isSpeck) {
      const auto [left, top, right, bottom] = sighting.box;
      const Point corner{(left + right - kSpeckSide) / 2, (top + bottom - kSpeckSide) / 2};
      sighting.box = {corner.x, corner.y, corner.x + kSpeckSide, corner.y + kSpeckSide};
    }
    sighting.box = within({0, 0, 1, 1}, sighting.box, overview);
    isSpeck ? specks_.push_back(sighting) : note(sighting);
  }
}

std::vector<Box> Search::specks() const {
  if (glanced_ > 0 && !noticed_.empty() && noticed_.front().score >= kIsAFace) return {};
  const auto rest = std::span(specks_).subspan(glanced_);
  return squaresRound(rest.first(std::min(rest.size(), glanced_ == 0 ? kFirstSpecks : 2 * kFirstSpecks)),
                      kGlanceSurround);
}

void Search::glance(std::span<const float> outputs) {
  const std::vector<Box> squares = specks();
  const int count = squares.size();
  glanced_ += count;
  for (Sighting sighting : sightingsIn(outputs, {kGlance.width, count * kGlance.height}, kWorthALook)) {
    const auto [left, top, right, bottom] = sighting.box;
    const int at = std::clamp((top + bottom) / 2 / kGlance.height, 0.0F, count - 1.0F);
    const float above = at * kGlance.height;
    sighting.box = within(squares[at], {left, top - above, right, bottom - above}, kGlance);
    note(sighting);
  }
}

std::vector<Box> Search::closeUps() const { return squaresRound(noticed_, kSurround); }

std::vector<Box> Search::squaresRound(std::span<const Sighting> sightings, float surround) const {
  std::vector<Box> squares;
  for (const Sighting& sighting : sightings) {
    const Box& box = sighting.box;
    const float half = surround * std::max(box.width() * size_.width, box.height() * size_.height) / 2;
    const Point middle{(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    const Point reach{half / size_.width, half / size_.height};
    squares.push_back({middle.x - reach.x, middle.y - reach.y, middle.x + reach.x, middle.y + reach.y});
  }
  return squares;
}

int Search::neededSide() const {
  float side = 0;
  for (const Sighting& sighting : noticed_)
    side = std::max(side, size_.longSide() * kEnoughPixels / (sighting.box.width() * size_.width));
  return std::min({static_cast<int>(side), size_.longSide(), kLargestNeededSide});
}

std::optional<std::vector<float>> Search::examine(const Box& square, const Picture& closeUp,
                                                  std::span<const float> outputs, int available) {
  const auto side = static_cast<float>(kCloseUp.width);
  const float margin = side * (1 - 1 / kSurround) / 2;
  const Box expected{margin, margin, side - margin, side - margin};
  const auto sightings = sightingsIn(outputs, kCloseUp, kIsAFace);
  const auto fit = [&](const Sighting& each) { return overlap(each.box, expected); };
  const auto best = std::ranges::max_element(sightings, {}, fit);
  if (best == sightings.end() || fit(*best) < kSameFace / 2) return std::nullopt;

  const Box box = within(square, best->box, kCloseUp);
  const auto isIt = [&](const Face& other) { return overlap(other.box, box) > kSameFace; };
  if (box.area() <= 0 || std::ranges::any_of(faces_, isIt)) return std::nullopt;

  const Picture aligned = warp(closeUp, alignmentOf(best->landmarks), kAligned);
  faces_.push_back({.box = box,
                    .pixels = byteOf(box.width() * available),
                    .score = byteOf(100 * best->score),
                    .turn = byteOf(100 * turnOf(best->landmarks)),
                    .detail = byteOf(100 * detailOf(aligned))});
  return planesOf(aligned, kAligned, {0, 1, 2});
}

void Search::describe(std::span<const float> output) {
  const float length = std::sqrt(std::inner_product(output.begin(), output.end(), output.begin(), 1e-12F));
  for (std::size_t at = 0; at < std::min(kVectorLength, output.size()); ++at)
    faces_.back().vector[at] = std::lround(std::clamp(output[at] * kVectorScale / length, -127.0F, 127.0F));
}

}  // namespace huetrail::people
