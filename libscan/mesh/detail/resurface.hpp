#pragma once

#include <string_view>

#include "libscan/core/mesh.hpp"

/// What wrapping and remeshing share: both give a mesh all new triangles.
namespace scan {

/// Throws InputError if triangles of this `size` would be too many to make. `what` names the size.
void check_resurfacing(const Mesh& mesh, Metres size, double triangles_per_square, std::string_view what);

/// `mesh` with the look and the `filled` marks of `original`. Where it is further than `near` from that, it is
/// marked `filled` too.
[[nodiscard]] Mesh resurface(const Mesh& original, Mesh mesh, Metres near);

}  // namespace scan
