// Camera RAW files, which are shown by their previews and have the size of their sensor's picture.
#include <cmath>

#include "core/image/containers/containers.hpp"
#include "core/image/previews.hpp"

namespace huetrail {
namespace {

using namespace tiff;

constexpr double kAspectTolerance = 0.02;
constexpr std::uint32_t kJpegXlCompression = 52546;

Size readLayout(ByteView file, Metadata& metadata) {
  if (file.has("HEAPCCDR", 6)) return readCanonCrw(file, metadata);
  if (file.has("ftyp", 4)) return readCanonCr3(file, metadata);
  if (file.has("FUJIFILM")) return readFujiRaf(file, metadata);
  if (file.has("MRM", 1)) return readMinoltaMrw(file, metadata);
  return readTiffRaw(file, metadata);
}

void takeJpegXlPreview(ByteView file, Metadata& metadata) {
  for (const Directory& image : imagesOf(file)) {
    if (image.number(kCompression) != kJpegXlCompression || image.number(kPhotometric) > kYcc) continue;
    if (!image.isReduced() || image.field(kStripOffsets).count() + image.field(kTileOffsets).count() != 1)
      continue;
    const std::vector<ByteView> pieces = image.pieces();
    if (pieces.empty()) continue;
    Metadata preview;
    readJpegXl(pieces.front(), preview);
    if (preview.size.area() <= metadata.size.area()) continue;
    metadata.size = preview.size;
    metadata.jpegXlPreview = pieces.front();
  }
}

/// The stated size, or the preview's shape at that size where the camera was set to crop.
Size sizeOfPhoto(Size preview, Size stated) {
  if (stated.longSide() <= preview.longSide()) return preview;
  const double scale = static_cast<double>(stated.longSide()) / preview.longSide();
  if (std::abs(preview.shortSide() * scale / stated.shortSide() - 1) > kAspectTolerance)
    return checkedSize(std::lround(preview.width * scale), std::lround(preview.height * scale));
  return preview.width >= preview.height ? checkedSize(stated.longSide(), stated.shortSide())
                                         : checkedSize(stated.shortSide(), stated.longSide());
}

}  // namespace

void readRaw(ByteView file, Metadata& metadata) {
  metadata.format = Format::kRaw;
  const Size stated = readLayout(file, metadata);
  const auto first = Directory::first(file);
  if (const std::vector<Preview> previews = rawPreviews(file); !previews.empty()) {
    readJpeg(previews.front().jpeg, metadata);
  } else if (first.has(kDngVersion) && first.number(kPhotometric) == kRgb &&
             first.number(kCompression) != kJpegXlCompression) {
    // Android's only preview is the file's first page, which reads as any TIFF's does.
    metadata.format = Format::kTiff;
    metadata.size = checkedSize(first.number(kWidth), first.number(kHeight));
    metadata.decodesInCore = true;
    addImage(first, metadata);
  }
  takeJpegXlPreview(file, metadata);
  metadata.pictureData.push_back(metadata.jpegXlPreview);
  if (metadata.size.area() == 0) {
    throw ImageError(std::string("This ") +
                     (file.has("MRM", 1)    ? "Minolta MRW"
                      : file.has("HEAP", 6) ? "Canon CRW"
                                            : "RAW") +
                     " file holds no preview, or is cut off.");
  }
  metadata.size = sizeOfPhoto(metadata.size, stated);
}

}  // namespace huetrail
