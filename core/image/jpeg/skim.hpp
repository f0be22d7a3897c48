// Finding where each block of a sequential scan begins, which is most of the work of a camera's JPEG when
// only the blocks' means are wanted.
//
// Each code must be looked up before the next can be found, so one reader leaves the processor mostly
// waiting. Here several readers take turns without a branch, each on its own stretch of the data. One that
// starts in the middle of a scan reads nonsense at first, but Huffman codes fall into step by themselves:
// once the reader before it arrives at a block that it found too, all its later blocks are right.
#pragma once

#include <vector>

#include "core/image/jpeg/scan.hpp"

namespace huetrail::jpeg {

/// The bit at which each block begins, as `ScanData::readerAt` takes it. `unit` has the part of each block of
/// a coding unit. Empty if the scan has any fault or would gain nothing, and is then to be read block by
/// block.
std::vector<std::uint32_t> blockStarts(const ScanData& data, const std::vector<Scan::Part>& unit,
                                       std::size_t unitsInInterval, std::size_t unitCount);

}  // namespace huetrail::jpeg
