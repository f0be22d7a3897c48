// A part of a picture at another size or angle.
#pragma once

#include "core/image/picture.hpp"

namespace huetrail {

struct Point {
  float x = 0;
  float y = 0;
};

/// Where a new picture lies on an old one: its corner, and one step to the right and one down. In pixels.
struct Placement {
  Point corner;
  Point across;
  Point down;
};

/// It is black beyond the old picture's edges.
Picture warp(const Picture& picture, const Placement& placement, Size size);

/// The part between two corners, which are in shares of the upright picture and may lie outside it.
Picture partOf(const Picture& picture, int orientation, Point from, Point to, Size size);

}  // namespace huetrail
