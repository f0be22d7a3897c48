#pragma once

#include "core/navigate/place.hpp"
#include "wasm/typed_arrays.hpp"

namespace huetrail {

EMSCRIPTEN_DECLARE_VAL_TYPE(JsPlace);

inline constexpr const char* kJsPlaceType = R"({
  labels: string[]; order: 'look' | 'newest' | 'oldest'; around?: number; within?: Uint32Array;
  choices: { picked?: number; shown: Uint32Array }[]; painting: Record<string, string>; example?: Uint8Array })";

/// Unknown labels and paints are passed over: an address may come from another library.
Place readPlace(const Catalogue& catalogue, const JsPlace& place);

std::size_t zoneNamed(const std::string& name);

}  // namespace huetrail
