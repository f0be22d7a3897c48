#include <array>

#include "core/image/containers/boxes.hpp"
#include "core/image/containers/containers.hpp"

namespace huetrail {
namespace {

/// The codestream begins with its size and orientation, packed into bits.
void readCodestream(ByteView codestream, Metadata& metadata) {
  ByteView::Offset at = 16;
  const auto bits = [&](int count) {
    std::uint32_t value = 0;
    for (int bit = 0; bit < count; ++bit, ++at) value |= (codestream[at / 8] >> at % 8 & 1U) << bit;
    return value;
  };
  const bool inEighths = bits(1) != 0;
  const auto side = [&] {
    return inEighths ? 8 * (bits(5) + 1) : bits(std::array{9, 13, 18, 30}[bits(2)]) + 1;
  };
  constexpr std::array<double, 8> kAspects{0, 1, 1.2, 4.0 / 3, 1.5, 16.0 / 9, 1.25, 2};
  const std::uint32_t height = side();
  const std::uint32_t aspect = bits(3);
  metadata.size =
      checkedSize(aspect == 0 ? side() : static_cast<std::uint32_t>(height * kAspects[aspect]), height);
  const bool isAllDefault = bits(1) != 0;
  if (!isAllDefault && bits(1) != 0) metadata.orientation = static_cast<int>(bits(3)) + 1;
}

}  // namespace

void readJpegXl(ByteView file, Metadata& metadata) {
  metadata.turnsItself = true;
  const bool isBare = file.has("\xFF\x0A");
  if (isBare) metadata.pictureData = {file};
  bool isCutOff = false;
  forEachBox(isBare ? ByteView{} : file, [&](std::string_view type, ByteView body, bool isWhole) {
    if (type == "jxlc" || type == "jxlp") {
      metadata.pictureData.push_back(body.from(type == "jxlp" ? 4 : 0));
      isCutOff |= !isWhole;
    }
    if (type == "Exif") metadata.addExif(afterExifOffset(body));
    if (type == "xml ") metadata.addBlock(Block::Kind::kXmp, body);
    if (type == "brob" && body.has("Exif")) metadata.addBlock(Block::Kind::kPackedExif, body.from(4));
    if (type == "brob" && body.has("xml ")) metadata.addBlock(Block::Kind::kPackedXmp, body.from(4));
  });
  if (metadata.pictureData.empty()) throwCutOff();
  readCodestream(metadata.pictureData.front(), metadata);
  if (isCutOff) throwCutOff();
  // The codestream has its own colours, which its decoder applies.
  metadata.space = {};
}

}  // namespace huetrail
