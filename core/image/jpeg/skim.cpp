#include "core/image/jpeg/skim.hpp"

#include <array>

namespace huetrail::jpeg {
namespace {

/// Bits are numbered as they lie in `ScanData`, so a reader's number falls.
using Bit = std::uint32_t;

constexpr int kLanes = 4;
constexpr Bit kStretchBits = 1 << 18;
/// With shorter restart intervals, starting and stopping costs more than is gained.
constexpr Bit kLeastIntervalBits = 1 << 12;
constexpr std::size_t kMaxBlocksInUnit = 10;
constexpr int kWindow = 11;
/// A code of 16 bits and a value of 15.
constexpr Bit kLongestStep = 31;
/// A step passes several coefficients only so far, and only where that cannot overrun the block.
constexpr unsigned kMaxPassed = 16;
/// A state is a block of the unit times this, plus a coefficient. From 64 on it means the next block's start.
constexpr unsigned kStates = 2 * kCoefficients;

struct Lane {
  Bit at = 0;
  std::uint32_t state = 0;
  /// Where the next block's start is to be noted.
  Bit* noted = nullptr;
};

/// A part of a restart interval, and what a reader found in it.
struct Stretch {
  Bit begin;
  Bit end;
  std::size_t interval;
  Lane lane = {};
  Bit* starts = nullptr;
  /// The last place that held no code, or 0.
  Bit fault = 0;
};

/// The coefficients that a code passes << 8 | the bits that it and its value take. 0 for no code.
unsigned stepOf(unsigned code, bool isMean) {
  if (code == 0) return 0;
  const unsigned symbol = code >> 8;
  const bool ends = HuffmanTable::endsBlock(static_cast<int>(symbol));
  return (isMean ? 1 : ends ? kCoefficients : (symbol >> 4) + 1) << 8 | ((code & 0xFF) + (symbol & 15));
}

class Machine {
 public:
  Machine(const ScanData& data, const std::vector<Scan::Part>& unit) : bytes_(data.bytes()), unit_(unit) {
    std::array<std::size_t, kMaxBlocksInUnit> tables{};
    for (std::size_t block = 0; block < unit.size(); ++block) {
      const bool isAsBefore =
          block > 0 && unit[block].dc == unit[block - 1].dc && unit[block].ac == unit[block - 1].ac;
      tables[block] = isAsBefore ? tables[block - 1] : addTables(unit[block]);
    }
    for (std::size_t state = 0; state < unit.size() * kStates; ++state) {
      const bool isPast = state % kStates >= kCoefficients;
      const std::size_t block = (state / kStates + (isPast ? 1 : 0)) % unit.size();
      const std::size_t index = isPast ? 0 : state % kStates;
      const std::size_t table = index == 0 ? 0 : index + kMaxPassed < kCoefficients ? 1 : 2;
      states_[state] = {static_cast<std::uint16_t>(tables[block] + (table << kWindow)),
                        static_cast<std::uint16_t>(block * kStates + index), isPast ? 1U : 0U};
    }
  }

  [[gnu::always_inline]] void step(Lane& lane, Bit& fault) const {
    const State& state = states_[lane.state];
    unsigned step = steps_[state.table + peek(lane.at, kWindow)];
    if (step == 0) [[unlikely]] {
      const Scan::Part& part = unit_[state.plain / kStates];
      const bool isMean = state.plain % kStates == 0;
      step = stepOf((isMean ? part.dc : part.ac)->codeOf(peek(lane.at, 16)), isMean);
      if (step == 0) fault = lane.at, step = 1;
    }
    lane.at -= step & 0xFF;
    lane.state = state.plain + (step >> 8);
    *lane.noted = lane.at;
    lane.noted += states_[lane.state].beginsBlock;
  }

  /// Until the first of them nears its end.
  [[gnu::noinline]] void runTogether(Stretch* stretches) const {
    const auto stepsLeft = [&] {
      Bit least = kStretchBits;
      for (const Stretch& it : std::span{stretches, kLanes}) least = std::min(least, it.lane.at - it.end);
      return least / kLongestStep;
    };
    for (Bit left = stepsLeft(); left > 0; left = stepsLeft()) {
      // Named one by one, so that they stay in registers.
      auto [a, b, c, d] =
          std::array{stretches[0].lane, stretches[1].lane, stretches[2].lane, stretches[3].lane};
      for (; left > 0; --left) {
        step(a, stretches[0].fault);
        step(b, stretches[1].fault);
        step(c, stretches[2].fault);
        step(d, stretches[3].fault);
      }
      stretches[0].lane = a, stretches[1].lane = b, stretches[2].lane = c, stretches[3].lane = d;
    }
  }

  void finish(Stretch& stretch) const {
    Lane lane = stretch.lane;
    // The bits that fill an interval's last byte are no code.
    for (Bit padding = 0; lane.at > stretch.end;)
      step(lane, lane.at - stretch.end < 8 ? padding : stretch.fault);
    stretch.lane = lane;
  }

  /// Whether the lane, at a block's start, agrees with the stretch on which block of the unit that is.
  bool isInStep(const Lane& lane, std::size_t blockOfStretch) const {
    return states_[lane.state].plain / kStates == blockOfStretch % unit_.size();
  }

 private:
  struct State {
    std::uint16_t table;
    /// The same state, with a coefficient under 64.
    std::uint16_t plain;
    std::uint32_t beginsBlock;
  };

  unsigned peek(Bit at, int count) const {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes_ + (at - count) / 8, 4);
    return word >> (at - count) % 8 & ((1U << count) - 1);
  }

  /// Three: for a block's start, for its middle, and of single codes for its end.
  std::size_t addTables(const Scan::Part& part) {
    const std::size_t first = used_;
    for (int table = 0; table < 3; ++table) {
      for (unsigned window = 0; window < 1 << kWindow; ++window) {
        unsigned sum = 0;
        for (unsigned taken = 0; taken < kWindow && sum >> 8 < kCoefficients; taken = sum & 0xFF) {
          const bool isMean = table == 0 && sum == 0;
          const unsigned code =
              (isMean ? part.dc : part.ac)->codeOf(window << (16 - kWindow + taken) & 0xFFFF);
          const unsigned next = sum + stepOf(code, isMean);
          if (code == 0 || taken + (code & 0xFF) > kWindow || (next >> 8) % kCoefficients > kMaxPassed) break;
          sum = next;
          if (table == 2) break;
        }
        steps_[used_++] = static_cast<std::uint16_t>(sum);
      }
    }
    return first;
  }

  const std::uint8_t* bytes_;
  const std::vector<Scan::Part>& unit_;
  std::array<State, kMaxBlocksInUnit * kStates> states_{};
  /// For up to four components.
  std::array<std::uint16_t, 4 * 3 << kWindow> steps_;
  std::size_t used_ = 0;
};

/// Appends the stretch's right blocks, going on from where the reader before it stopped.
bool join(const Machine& machine, const Stretch& stretch, Lane& reader, std::vector<Bit>& starts) {
  const Bit* found = stretch.starts;
  for (Bit fault = 0; reader.at > stretch.end;) {
    std::array<Bit, 1> note{};
    reader.noted = note.data();
    const bool isPadding = reader.at - stretch.end < 8;
    machine.step(reader, fault);
    if (fault != 0 && !isPadding) return false;
    if (reader.noted == note.data()) continue;
    starts.push_back(reader.at);
    while (found != stretch.lane.noted && *found > reader.at) ++found;
    if (found == stretch.lane.noted || *found != reader.at ||
        !machine.isInStep(reader, found - stretch.starts))
      continue;
    starts.insert(starts.end(), found + 1, static_cast<const Bit*>(stretch.lane.noted));
    reader = stretch.lane;
    return stretch.fault == 0 || stretch.fault > *found;
  }
  return true;
}

}  // namespace

std::vector<Bit> blockStarts(const ScanData& data, const std::vector<Scan::Part>& unit,
                             std::size_t unitsInInterval, std::size_t unitCount) {
  const std::size_t intervals = (unitCount + unitsInInterval - 1) / unitsInInterval;
  if (unit.size() > kMaxBlocksInUnit || data.intervalCount() < intervals || !data.hasNumberedBits() ||
      (data.bitAt(0) - data.bitAt(intervals)) / intervals < kLeastIntervalBits)
    return {};
  std::vector<Stretch> stretches;
  for (std::size_t interval = 0; interval < intervals; ++interval) {
    const Bit end = data.bitAt(interval + 1);
    if (data.bitAt(interval) == end) return {};
    for (Bit begin = data.bitAt(interval); begin > end; begin = stretches.back().end)
      stretches.push_back({begin, begin - std::min(begin - end, kStretchBits), interval});
  }

  const auto machine = std::make_unique<Machine>(data, unit);
  // A block takes two bits at least.
  constexpr std::size_t kRoom = kStretchBits / 2 + kLongestStep;
  const auto notes = std::make_unique_for_overwrite<Bit[]>(kLanes * kRoom);
  std::vector<Bit> starts;
  starts.reserve(unitCount * unit.size() + 1);
  Lane reader;
  for (std::size_t first = 0; first < stretches.size(); first += kLanes) {
    const auto group =
        std::span{stretches}.subspan(first, std::min<std::size_t>(kLanes, stretches.size() - first));
    for (std::size_t index = 0; Stretch & stretch : group) {
      stretch.starts = &notes[index++ * kRoom];
      *stretch.starts = stretch.begin;
      stretch.lane = {stretch.begin, 0, stretch.starts + 1};
    }
    if (group.size() == kLanes) machine->runTogether(group.data());
    for (Stretch& stretch : group) {
      machine->finish(stretch);
      if (stretch.begin == data.bitAt(stretch.interval)) {
        reader = {stretch.begin};
        starts.push_back(stretch.begin);
      }
      if (!join(*machine, stretch, reader, starts)) return {};
      const std::size_t blocks = std::min(unitCount, (stretch.interval + 1) * unitsInInterval) * unit.size();
      if (stretch.end != data.bitAt(stretch.interval + 1)) {
        if (starts.size() > blocks + 1) return {};
        continue;
      }
      // What would be the next block's start is where the last one ends.
      if (starts.size() <= blocks || starts[blocks] < stretch.end) return {};
      starts.resize(blocks);
    }
  }
  return starts;
}

}  // namespace huetrail::jpeg
