#pragma once
namespace huetrail {
inline float T[64];
inline float tn(int i, float d) { return T[i] != 0 ? T[i] : d; }
}  // namespace huetrail
