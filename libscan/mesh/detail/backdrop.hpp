#pragma once

#include "libscan/core/mesh.hpp"

namespace scan {

/// A level, welded mesh without its walls, ceiling and ground, or what is within `margin` of them. These are the large
/// planes that have the rest of the scan in front, and reach past it; a machine's own panels have the machine behind
/// them.
[[nodiscard]] Mesh remove_backdrop(Mesh mesh, float margin);

}  // namespace scan
