#pragma once

#include <filesystem>

/// Real photos and sample files, beside the checkout. Tests that need them are skipped without.
inline std::filesystem::path sharedPath(const char* name) { return std::filesystem::path(SHARED_DIR) / name; }
