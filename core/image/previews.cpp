#include "core/image/previews.hpp"

#include <cmath>

#include "core/image/jpeg/header.hpp"

namespace huetrail {
namespace {

/// These bound the work on a file that is full of what look like previews.
constexpr int kMaxCandidates = 4096;
constexpr ByteView::Offset kMaxHeaderLength = 1 << 18;
constexpr double kAspectTolerance = 0.02;

/// Every maker points at its previews differently, so they are looked for by their own first bytes.
std::vector<Preview> embeddedJpegs(ByteView file) {
  std::vector<Preview> found;
  // Minolta overwrites a preview's first byte, so there it is taken from its second segment on.
  const bool isMinolta = file.has("MRM", 1);
  ByteView::Offset at = 0;
  for (int tried = 0; tried < kMaxCandidates; ++tried) {
    at = file.find(isMinolta ? "\xD8\xFF" : "\xFF\xD8\xFF", at + 1);
    if (at == ByteView::kNowhere) break;
    if (isMinolta) ++at;
    if (const Size size = jpeg::colourPictureSize(file.from(at, kMaxHeaderLength)); size.area() > 0)
      found.push_back({file.from(at), size});
  }
  return found;
}

}  // namespace

std::vector<Preview> rawPreviews(ByteView file) {
  const std::vector<Preview> all = embeddedJpegs(file);
  std::vector<Preview> previews;
  // A lossy DNG keeps its sensor data as many JPEG tiles of one size.
  std::ranges::copy_if(all, std::back_inserter(previews), [&](const Preview& preview) {
    return std::ranges::count(all, preview.size, &Preview::size) <= 2;
  });
  if (previews.empty()) return {};
  std::ranges::stable_sort(previews, std::greater{},
                           [](const Preview& preview) { return preview.size.area(); });
  const auto aspectOf = [](Size size) { return static_cast<double>(size.width) / size.height; };
  const double aspect = aspectOf(previews.front().size);
  std::erase_if(previews, [&](const Preview& preview) {
    return std::abs(aspectOf(preview.size) / aspect - 1) > kAspectTolerance;
  });
  return previews;
}

}  // namespace huetrail
