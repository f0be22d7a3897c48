// Black and white scans, as ITU-T T.4 and T.6 code them.
#include <array>
#include <optional>

#include "core/image/tiff/unpack.hpp"

namespace huetrail::tiff {
namespace {

/// The codes of runs of 0 to 63 pixels, then of 64 to 2560 in steps of 64. A set bit stands before each.
constexpr std::array<std::array<std::uint16_t, 104>, 2> kRunCodes{
    {{0x135, 0x47,  0x17,  0x18,   0x1B,   0x1C,   0x1E,   0x1F,   0x33,   0x34,   0x27,   0x28,   0x48,
      0x43,  0x74,  0x75,  0x6A,   0x6B,   0xA7,   0x8C,   0x88,   0x97,   0x83,   0x84,   0xA8,   0xAB,
      0x93,  0xA4,  0x98,  0x102,  0x103,  0x11A,  0x11B,  0x112,  0x113,  0x114,  0x115,  0x116,  0x117,
      0x128, 0x129, 0x12A, 0x12B,  0x12C,  0x12D,  0x104,  0x105,  0x10A,  0x10B,  0x152,  0x153,  0x154,
      0x155, 0x124, 0x125, 0x158,  0x159,  0x15A,  0x15B,  0x14A,  0x14B,  0x132,  0x133,  0x134,  0x3B,
      0x32,  0x57,  0xB7,  0x136,  0x137,  0x164,  0x165,  0x168,  0x167,  0x2CC,  0x2CD,  0x2D2,  0x2D3,
      0x2D4, 0x2D5, 0x2D6, 0x2D7,  0x2D8,  0x2D9,  0x2DA,  0x2DB,  0x298,  0x299,  0x29A,  0x58,   0x29B,
      0x808, 0x80C, 0x80D, 0x1012, 0x1013, 0x1014, 0x1015, 0x1016, 0x1017, 0x101C, 0x101D, 0x101E, 0x101F},
     {0x437,  0xA,    0x7,    0x6,    0xB,    0x13,   0x12,   0x23,   0x45,   0x44,   0x84,   0x85,
      0x87,   0x104,  0x107,  0x218,  0x417,  0x418,  0x408,  0x867,  0x868,  0x86C,  0x837,  0x828,
      0x817,  0x818,  0x10CA, 0x10CB, 0x10CC, 0x10CD, 0x1068, 0x1069, 0x106A, 0x106B, 0x10D2, 0x10D3,
      0x10D4, 0x10D5, 0x10D6, 0x10D7, 0x106C, 0x106D, 0x10DA, 0x10DB, 0x1054, 0x1055, 0x1056, 0x1057,
      0x1064, 0x1065, 0x1052, 0x1053, 0x1024, 0x1037, 0x1038, 0x1027, 0x1028, 0x1058, 0x1059, 0x102B,
      0x102C, 0x105A, 0x1066, 0x1067, 0x40F,  0x10C8, 0x10C9, 0x105B, 0x1033, 0x1034, 0x1035, 0x206C,
      0x206D, 0x204A, 0x204B, 0x204C, 0x204D, 0x2072, 0x2073, 0x2074, 0x2075, 0x2076, 0x2077, 0x2052,
      0x2053, 0x2054, 0x2055, 0x205A, 0x205B, 0x2064, 0x2065, 0x808,  0x80C,  0x80D,  0x1012, 0x1013,
      0x1014, 0x1015, 0x1016, 0x1017, 0x101C, 0x101D, 0x101E, 0x101F}}};
constexpr int kLongestCode = 13;
/// In the same form: an edge from three pixels left of the one above to three pixels right of it.
constexpr std::array kVerticalCodes{0x82, 0x42, 0xA, 0x3, 0xB, 0x43, 0x83};
constexpr int kHorizontalCode = 0x9;
constexpr int kPassCode = 0x11;
constexpr int kEndOfRowZeros = 11;

/// Where a row changes colour, from white on.
using Edges = std::vector<int>;

class FaxReader {
 public:
  FaxReader(ByteView packed, const FaxKind& kind) : packed_(packed), kind_(kind) {}

  /// Nothing if the row is damaged.
  std::optional<Edges> row(const Edges& above) {
    if (kind_.compression == kFaxRows) at_ = (at_ + 7) / 8 * 8;
    if (kind_.compression == kFax3) skipEndOfRow();
    const bool refersUp = kind_.compression == kFax4 || (kind_.refersUp && bit() == 0);
    Edges edges;
    const bool isWhole = refersUp ? readByDifference(above, edges) : readRuns(edges);
    return isWhole && !isAtEnd() ? std::optional(std::move(edges)) : std::nullopt;
  }

  bool isAtEnd() const { return at_ > ByteView::Offset{packed_.size()} * 8; }

 private:
  int bit() {
    const ByteView::Offset at = at_++;
    return packed_[at / 8] >> (kind_.isLowBitFirst ? at % 8 : 7 - at % 8) & 1;
  }

  void skipEndOfRow() {
    for (int zeros = 0; !isAtEnd();) {
      const bool isSet = bit() != 0;
      if (isSet && zeros >= kEndOfRowZeros) return;
      zeros = isSet ? 0 : std::min(zeros + 1, kEndOfRowZeros);
    }
  }

  /// Adds the edge at the end of the next run, which begins at `from`.
  bool readRun(int from, Edges& edges) {
    static const auto kRuns = [] {
      std::array<std::array<std::int16_t, 2 << kLongestCode>, 2> runs{};
      for (int colour = 0; colour < 2; ++colour) {
        runs[colour].fill(-1);
        for (int index = 0; index < 104; ++index)
          runs[colour][kRunCodes[colour][index]] =
              static_cast<std::int16_t>(index < 64 ? index : (index - 63) * 64);
      }
      return runs;
    }();
    for (int code = 1; code < 1 << kLongestCode && from <= kind_.width;) {
      code = 2 * code + bit();
      const int run = kRuns[edges.size() % 2][code];
      if (run < 0) continue;
      from += run;
      code = 1;
      if (run < 64) return edges.emplace_back(from) <= kind_.width;
    }
    return false;
  }

  bool readRuns(Edges& edges) {
    for (int x = 0; x < kind_.width; x = edges.back()) {
      if (!readRun(x, edges)) return false;
    }
    return true;
  }

  bool readByDifference(const Edges& above, Edges& edges) {
    const auto edgeAbove = [&](std::size_t index) {
      return index < above.size() ? above[index] : kind_.width;
    };
    for (int x = -1; x < kind_.width;) {
      // The next edge above that changes to the colour that comes next here.
      std::size_t next = std::ranges::upper_bound(above, x) - above.begin();
      next += (next + edges.size()) % 2;
      int code = 1;
      const auto vertical = [&] { return std::ranges::find(kVerticalCodes, code); };
      while (code != kHorizontalCode && code != kPassCode && vertical() == kVerticalCodes.end()) {
        if (code > kVerticalCodes.back()) return false;
        code = 2 * code + bit();
      }
      if (code == kPassCode) {
        x = edgeAbove(next + 1);
        continue;
      }
      if (code != kHorizontalCode)
        edges.push_back(edgeAbove(next) + static_cast<int>(vertical() - kVerticalCodes.begin()) - 3);
      else if (!readRun(std::max(x, 0), edges) || !readRun(edges.back(), edges))
        return false;
      if (edges.back() < std::max(x, 0) || edges.back() > kind_.width) return false;
      x = edges.back();
    }
    return true;
  }

  ByteView packed_;
  FaxKind kind_;
  ByteView::Offset at_ = 0;
};

void paint(const Edges& edges, int width, std::span<std::uint8_t> row) {
  std::ranges::fill(row, 0);
  for (std::size_t index = 0; index < edges.size(); index += 2) {
    const int end = index + 1 < edges.size() ? edges[index + 1] : width;
    for (int x = edges[index]; x < end;) {
      const bool fillsByte = x % 8 == 0 && x + 8 <= end;
      row[x / 8] |= fillsByte ? 0xFF : 0x80 >> x % 8;
      x += fillsByte ? 8 : 1;
    }
  }
}

}  // namespace

std::size_t unpackFax(ByteView packed, std::span<std::uint8_t> place, const FaxKind& kind) {
  const std::size_t rowLength = (kind.width + 7) / 8;
  FaxReader reader(packed, kind);
  Edges above;
  std::size_t written = 0;
  for (; written + rowLength <= place.size(); written += rowLength) {
    // A fax machine repeats the row above in place of one that the line garbled.
    if (auto edges = reader.row(above))
      above = std::move(*edges);
    else if (kind.compression != kFax3 || reader.isAtEnd())
      break;
    paint(above, kind.width, place.subspan(written, rowLength));
  }
  return written;
}

}  // namespace huetrail::tiff
