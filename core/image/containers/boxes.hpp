// The boxes of ISO/IEC 14496-12, of which HEIC, AVIF, CR3 and JPEG XL files are made.
#pragma once

#include "core/image/bytes.hpp"

namespace huetrail {

/// Calls `visit(type, body, isWhole)` for each box, up to the first that makes no sense.
template <typename Visit>
void forEachBox(ByteView boxes, Visit visit) {
  while (boxes.size() >= 8) {
    ByteView::Offset length = boxes.bigEndian(0, 4);
    const ByteView::Offset header = length == 1 ? 16 : 8;
    if (length == 1) length = boxes.bigEndian(8, 4) == 0 ? boxes.bigEndian(12, 4) : ByteView::kNowhere;
    if (length == 0) length = boxes.size();
    if (length < header) return;
    visit(boxes.from(4, 4).text(), boxes.from(header, length - header), length <= boxes.size());
    boxes = boxes.from(length);
  }
}

/// The body of the first box of this type, or nothing.
inline ByteView findBox(ByteView boxes, std::string_view wanted) {
  ByteView found;
  forEachBox(boxes, [&](std::string_view type, ByteView body, bool) {
    if (type == wanted && found.empty()) found = body;
  });
  return found;
}

/// HEIF and JPEG XL begin their EXIF with the distance to its TIFF header.
inline ByteView afterExifOffset(ByteView body) {
  return body.from(ByteView::Offset{body.bigEndian(0, 4)} + 4);
}

}  // namespace huetrail
