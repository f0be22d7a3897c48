#pragma once

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <string>

#include "core/likeness/swatches.hpp"

namespace huetrail {

EMSCRIPTEN_DECLARE_VAL_TYPE(PhotoColours);

inline void registerPhotoColours() {
  emscripten::register_type<PhotoColours>("{ colour: string; share: number }[]");
}

/// Each as in "#0b3d91".
inline PhotoColours toPhotoColours(const Swatches& swatches) {
  auto list = emscripten::val::array();
  for (const auto& [rgb, share] : mainColours(swatches)) {
    // snprintf would add 3 kB to what the first screen downloads.
    std::string hex = "#";
    for (const int channel : {rgb.red, rgb.green, rgb.blue}) {
      for (const int digit : {channel / 16, channel % 16}) hex += "0123456789abcdef"[digit];
    }
    auto entry = emscripten::val::object();
    entry.set("colour", hex);
    entry.set("share", share);
    list.call<void>("push", entry);
  }
  return PhotoColours(list);
}

}  // namespace huetrail
