#include "core/image/exif.hpp"

namespace huetrail {

Exif readExif(ByteView block) {
  using namespace tiff;
  constexpr std::uint32_t kSrgb = 1;
  const auto first = Directory::first(block);
  const Directory photo = first.child(kExifDirectory);
  const std::uint32_t orientation = first.number(kOrientation);
  const bool saysAdobe =
      photo.child(kInteroperabilityDirectory).field(kInteroperabilityIndex).bytes.has("R03");
  // An editor that converts to sRGB may leave the camera's tag behind.
  return {orientation <= 8 ? static_cast<int>(orientation) : 0,
          saysAdobe && photo.number(kColourSpace) != kSrgb};
}

}  // namespace huetrail
