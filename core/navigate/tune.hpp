#pragma once
namespace huetrail {
inline float T[32] = {10000, 4, 0.1F, 4, 0.6F, 60, 1, 1, 0.0F, 0.5F, 60, 1, 0};
}
