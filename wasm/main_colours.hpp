#pragma once

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cstdio>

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
    std::array<char, sizeof "#000000"> hex{};
    std::snprintf(hex.data(), hex.size(), "#%02x%02x%02x", rgb.red, rgb.green, rgb.blue);
    auto entry = emscripten::val::object();
    entry.set("colour", std::string(hex.data()));
    entry.set("share", share);
    list.call<void>("push", entry);
  }
  return PhotoColours(list);
}

}  // namespace huetrail
