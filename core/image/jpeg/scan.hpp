#pragma once

#include "core/image/jpeg/plane.hpp"

namespace huetrail::jpeg {

/// One pass over some of the planes (ITU-T T.81, annexes F and G).
struct Scan {
  struct Part {
    Plane* plane;
    const HuffmanTable* dc;
    HuffmanTable* ac;
  };
  std::vector<Part> parts;
  bool progressive = false;
  /// The coefficients that it gives, in coded order.
  int first = 0;
  int last = kCoefficients - 1;
  /// Whether it adds one more bit to them, and the lowest bit that it gives.
  bool refines = false;
  int lowBit = 0;
  /// In coding units; 0 for none.
  int restartInterval = 0;
};

/// Reads the scan into its planes. Throws `ImageError` if more than a sliver of the picture is lost.
void readScan(const Scan& scan, const ScanData& data, Size units);

}  // namespace huetrail::jpeg
