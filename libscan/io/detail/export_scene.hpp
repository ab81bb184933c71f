#pragma once

#include "libscan/core/scene.hpp"

/// What GLB and FBX files both need of a scene.
namespace scan::io {

/// The scene's nodes, with their indices kept, changed so that:
/// - a node places its mesh's vertices as they are, without the mesh's `origin`;
/// - a skinned mesh is at the root, untransformed, since only its joints move it;
/// - no node has a mesh without triangles.
/// Where a node cannot be changed so, because others depend on it, its mesh goes to a new node at the end.
[[nodiscard]] std::vector<Node> nodes_for_export(const Scene& scene);

/// From the mesh's vertices as they are, without its `origin`, to a joint's frame.
[[nodiscard]] Transform inverse_bind(const Skin& skin, std::size_t joint, const Mesh& mesh);

/// With no joint twice, joint 0 for a weight of 0, and weights that sum to 1.
[[nodiscard]] Influence tidied(const Influence& influence);

/// sRGB as linear light.
[[nodiscard]] Vec3 linear_colour(const Rgb& colour);

}  // namespace scan::io
