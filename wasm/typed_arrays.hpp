// Bulk data crosses the boundary as typed arrays, copied once, so nothing dangles when memory grows.
#pragma once

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace huetrail {

EMSCRIPTEN_DECLARE_VAL_TYPE(Bytes);
EMSCRIPTEN_DECLARE_VAL_TYPE(Indices);
EMSCRIPTEN_DECLARE_VAL_TYPE(Numbers);
EMSCRIPTEN_DECLARE_VAL_TYPE(Strings);

inline void registerTypedArrays() {
  emscripten::register_type<Bytes>("Uint8Array<ArrayBuffer>");
  emscripten::register_type<Indices>("Uint32Array<ArrayBuffer>");
  emscripten::register_type<Numbers>("Float64Array<ArrayBuffer>");
  emscripten::register_type<Strings>("string[]");
}

/// Bytes that hold whole records, one after another.
template <typename Record>
std::vector<Record> readRecords(const Bytes& bytes) {
  static_assert(std::is_trivially_copyable_v<Record>);
  std::vector<Record> records(bytes["length"].as<std::size_t>() / sizeof(Record));
  const auto view = emscripten::typed_memory_view(records.size() * sizeof(Record),
                                                  reinterpret_cast<std::uint8_t*>(records.data()));
  emscripten::val(view).call<void>("set", bytes);
  return records;
}

template <typename Array, typename Number>
Array copyOut(const Number* numbers, std::size_t count) {
  return Array(
      emscripten::val(emscripten::typed_memory_view(count, numbers)).template call<emscripten::val>("slice"));
}

template <typename Record>
Bytes toBytes(std::span<const Record> records) {
  return copyOut<Bytes>(reinterpret_cast<const std::uint8_t*>(records.data()), records.size_bytes());
}

inline Indices toIndices(const std::vector<std::uint32_t>& indices) {
  return copyOut<Indices>(indices.data(), indices.size());
}

template <typename Number>
std::vector<Number> readNumbers(const emscripten::val& numbers) {
  return emscripten::convertJSArrayToNumberVector<Number>(numbers);
}

inline std::vector<std::uint32_t> readIndices(const emscripten::val& indices) {
  return readNumbers<std::uint32_t>(indices);
}

inline std::vector<std::string> readStrings(const emscripten::val& strings) {
  return emscripten::vecFromJSArray<std::string>(strings);
}

inline emscripten::val object(std::initializer_list<std::pair<const char*, emscripten::val>> fields) {
  emscripten::val result = emscripten::val::object();
  for (const auto& [name, value] : fields) result.set(name, value);
  return result;
}

template <typename Array, typename Items, typename Convert>
Array mapped(const Items& items, Convert convert) {
  emscripten::val array = emscripten::val::array();
  for (const auto& item : items) array.call<void>("push", convert(item));
  return Array(array);
}

inline Strings toStrings(const std::vector<std::string>& strings) {
  return Strings(emscripten::val::array(strings));
}

}  // namespace huetrail
