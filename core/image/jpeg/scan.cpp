#include "core/image/jpeg/scan.hpp"

#include <bit>

#include "core/image/jpeg/skim.hpp"

namespace huetrail::jpeg {
namespace {

/// Some cameras and recovery tools lose the last few bytes. Up to one part in this many may stay grey.
constexpr int kTolerance = 100;

/// What is carried from block to block, until the next restart marker.
struct Carried {
  std::array<std::int16_t, 4> means{};
  /// Further blocks that have nothing new in this scan.
  int emptyBlocks = 0;
};

/// One block of a coding unit.
struct Slot {
  Scan::Part part;
  std::size_t partIndex;
  std::size_t offset;
  /// From one coding unit to the next, in blocks.
  std::size_t stepRight;
  std::size_t stepDown;
};

std::vector<Slot> slotsOf(const Scan& scan) {
  std::vector<Slot> slots;
  for (std::size_t index = 0; index < scan.parts.size(); ++index) {
    const Scan::Part& part = scan.parts[index];
    const std::size_t across = scan.parts.size() == 1 ? 1 : part.plane->component.across;
    const std::size_t down = scan.parts.size() == 1 ? 1 : part.plane->component.down;
    const std::size_t width = part.plane->padded.width;
    for (std::size_t block = 0; block < across * down; ++block)
      slots.push_back({part, index, block / across * width + block % across, across, down * width});
  }
  return slots;
}

/// Calls `read(reader, carried, slot, block)` for each block, in coded order. Everything is inlined, so that
/// the reader stays in registers.
template <typename Read>
[[gnu::flatten]] void forEachBlock(const Scan& scan, const ScanData& data, Size units, Read read) {
  const std::vector<Slot> slots = slotsOf(scan);
  if (scan.parts.size() == 1) units = scan.parts[0].plane->visible;
  const auto total = static_cast<int>(units.area());
  const int interval = scan.restartInterval > 0 ? scan.restartInterval : total;
  int intact = 0;
  for (int first = 0, index = 0; first < total && index < static_cast<int>(data.intervalCount());
       first += interval, ++index) {
    BitReader reader = data.interval(index);
    Carried carried;
    auto [y, x] = std::div(first, units.width);
    for (int left = std::min(interval, total - first); left > 0; --left, ++intact) {
      for (const Slot& slot : slots)
        read(reader, carried, slot, slot.offset + x * slot.stepRight + y * slot.stepDown);
      if (reader.failed()) break;
      if (++x == units.width) x = 0, ++y;
    }
  }
  if (total - intact > total / kTolerance) throwCutOff();
}

std::int16_t takeMean(BitReader& reader, Carried& carried, const Slot& slot) {
  std::int16_t& mean = carried.means[slot.partIndex];
  return mean = static_cast<std::int16_t>(mean + reader.takeSigned(slot.part.dc->takeSymbol(reader) & 15));
}

std::int16_t* coefficientsOf(Plane& plane, std::size_t block) {
  return &plane.coefficients[block * plane.side * plane.side];
}

void readSequential(BitReader& reader, Carried& carried, const Slot& slot, std::size_t block) {
  Plane& plane = *slot.part.plane;
  std::int16_t* coefficients = coefficientsOf(plane, block);
  coefficients[0] = takeMean(reader, carried, slot);
  int index = 1;
  for (; index <= plane.lastKept; ++index) {
    const int symbol = slot.part.ac->takeSymbol(reader);
    if (HuffmanTable::endsBlock(symbol)) return;
    index += symbol >> 4;
    const int value = reader.takeSigned(symbol & 15);
    if (index < kCoefficients && plane.places[index] >= 0) coefficients[plane.places[index]] = value;
  }
  slot.part.ac->skipBlock(reader, index);
}

/// False if the scan has to be read in full.
bool readMeansAlone(const Scan& scan, const ScanData& data, Size units) {
  std::vector<Scan::Part> unit;
  for (const Slot& slot : slotsOf(scan)) unit.push_back(slot.part);
  if (std::ranges::any_of(unit, [](const Scan::Part& part) { return part.plane->side > 1; })) return false;
  const auto count =
      static_cast<std::size_t>((scan.parts.size() == 1 ? unit[0].plane->visible : units).area());
  const std::vector<std::uint32_t> starts =
      blockStarts(data, unit, scan.restartInterval > 0 ? scan.restartInterval : count, count);
  if (starts.empty()) return false;
  const std::uint32_t* start = starts.data();
  forEachBlock(scan, data, units, [&](BitReader&, Carried& carried, const Slot& slot, std::size_t block) {
    BitReader reader = data.readerAt(*start++);
    slot.part.plane->coefficients[block] = takeMean(reader, carried, slot);
  });
  return true;
}

int takeEmptyBlocks(BitReader& reader, int symbol) { return (1 << (symbol >> 4)) + reader.take(symbol >> 4); }

void setCoefficient(Plane& plane, std::size_t block, int index, int value) {
  if (index >= kCoefficients || value == 0) return;
  plane.nonZero[block] |= std::uint64_t{1} << index;
  if (plane.places[index] >= 0) coefficientsOf(plane, block)[plane.places[index]] = value;
}

void readBand(const Scan& scan, BitReader& reader, Carried& carried, const Slot& slot, std::size_t block) {
  for (int index = scan.first; index <= scan.last && carried.emptyBlocks == 0; ++index) {
    const int symbol = slot.part.ac->takeSymbol(reader);
    if (HuffmanTable::endsBlock(symbol)) {
      carried.emptyBlocks = takeEmptyBlocks(reader, symbol);
    } else {
      index += symbol >> 4;
      setCoefficient(*slot.part.plane, block, index, reader.takeSigned(symbol & 15) * (1 << scan.lowBit));
    }
  }
  if (carried.emptyBlocks > 0) --carried.emptyBlocks;
}

/// Runs count only the coefficients that are still zero. Each other one that is passed has a bit of its own.
void refineBand(const Scan& scan, BitReader& reader, Carried& carried, const Slot& slot, std::size_t block) {
  Plane& plane = *slot.part.plane;
  const int step = 1 << scan.lowBit;
  const std::uint64_t known = plane.nonZero[block];
  const auto correct = [&](std::uint64_t passed) {
    for (passed &= known; passed != 0; passed &= passed - 1) {
      const std::int8_t place = plane.places[std::countr_zero(passed)];
      const int correction = reader.take(1) * step;
      if (place < 0) continue;
      std::int16_t& coefficient = coefficientsOf(plane, block)[place];
      coefficient += coefficient < 0 ? -correction : correction;
    }
  };
  std::uint64_t ahead = ~std::uint64_t{0} << scan.first & ~std::uint64_t{0} >> (63 - scan.last);
  while (ahead != 0 && carried.emptyBlocks == 0) {
    const int symbol = slot.part.ac->takeSymbol(reader);
    if (HuffmanTable::endsBlock(symbol)) {
      carried.emptyBlocks = takeEmptyBlocks(reader, symbol);
      break;
    }
    const int value = (symbol & 15) == 0 ? 0 : reader.takeSigned(1) * step;
    std::uint64_t zeros = ahead & ~known;
    for (int run = symbol >> 4; run > 0; --run) zeros &= zeros - 1;
    const std::uint64_t upToNextZero = zeros ^ (zeros - 1);
    correct(ahead & upToNextZero);
    ahead &= ~upToNextZero;
    setCoefficient(plane, block, std::countr_zero(zeros), value);
  }
  correct(ahead);
  if (carried.emptyBlocks > 0) --carried.emptyBlocks;
}

}  // namespace

void readScan(const Scan& scan, const ScanData& data, Size units) {
  const auto each = [&](auto read) { forEachBlock(scan, data, units, read); };
  if (!scan.progressive) {
    if (readMeansAlone(scan, data, units)) return;
    for (const Scan::Part& part : scan.parts) part.ac->prepareToSkip();
    return each([](auto&&... where) { readSequential(where...); });
  }
  if (scan.first == 0) {
    return each([&](BitReader& reader, Carried& carried, const Slot& slot, std::size_t block) {
      std::int16_t& mean = *coefficientsOf(*slot.part.plane, block);
      mean |= (scan.refines ? reader.take(1) : takeMean(reader, carried, slot)) * (1 << scan.lowBit);
    });
  }
  Plane& plane = *scan.parts[0].plane;
  if (plane.side == 1) return;
  plane.nonZero.resize(plane.padded.area());
  if (scan.refines) return each([&](auto&&... where) { refineBand(scan, where...); });
  each([&](auto&&... where) { readBand(scan, where...); });
}

}  // namespace huetrail::jpeg
