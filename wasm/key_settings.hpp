// KeySettings cross the boundary as a plain object, with the rule by name.
#pragma once

#include "core/lattice/key_choice.hpp"
#include "wasm/typed_arrays.hpp"

namespace huetrail {

EMSCRIPTEN_DECLARE_VAL_TYPE(Settings);

inline KeySettings readSettings(const Settings& settings) {
  return {keyRuleNamed(settings["rule"].as<std::string>()), settings["low"].as<double>(),
          settings["high"].as<double>()};
}

inline Settings defaultKeySettings() {
  const KeySettings defaults;
  emscripten::val settings = emscripten::val::object();
  settings.set("rule", nameOf(defaults.rule));
  settings.set("low", defaults.low);
  settings.set("high", defaults.high);
  return Settings(settings);
}

inline Strings keyRules() { return toStrings(keyRuleNames()); }

/// Also exports `defaultKeySettings()` and `keyRules()`.
inline void registerKeySettings() {
  emscripten::register_type<Settings>("{ rule: string; low: number; high: number }");
  emscripten::function("defaultKeySettings", &defaultKeySettings);
  emscripten::function("keyRules", &keyRules);
}

}  // namespace huetrail
