#pragma once

#include "libscan/core/cloud.hpp"
#include "libscan/core/mesh.hpp"
#include "libscan/mesh/upright_box.hpp"

/// Boxes are in whole coordinates of a level scan, and meshes are welded. Triangles are cut where a box's face passes.
namespace scan {

/// What is inside `box`; it may be nothing. A box that stands on the floor keeps that floor, rough as it is.
[[nodiscard]] Mesh crop(Mesh mesh, const Eigen::AlignedBox3d& box);

/// Removes what is inside `box`, such as a passer-by. If the box stands on a floor, that is laid anew across its
/// footprint, joined to the floor around and marked `filled`. Returns whether the box held anything.
bool cut_out(Mesh& mesh, const UprightBox& box);

/// Removes the points that the same cut removes from their mesh.
void cut_out(Cloud& cloud, const UprightBox& box);

}  // namespace scan
