#pragma once

#include <functional>

#include "libscan/core/mesh.hpp"

namespace scan2scene::test {

/// The unit square in x and z, in `cuts` x `cuts` quads, facing up, with each vertex at y = `height(x, z)`.
[[nodiscard]] scan::Mesh terrain_mesh(std::uint32_t cuts, const std::function<float(float, float)>& height);

/// A closed ball about the origin, of 12 x `cuts` x `cuts` triangles that face outward.
[[nodiscard]] scan::Mesh ball_mesh(float radius, std::uint32_t cuts);

/// The same triangles, each with vertices of its own.
[[nodiscard]] scan::Mesh unwelded(const scan::Mesh& mesh);

/// From points spread over each mesh to the other mesh.
struct Distances {
    double mean = 0;
    double greatest = 0;
};
[[nodiscard]] Distances distances_between(const scan::Mesh& a, const scan::Mesh& b);

/// The mean difference, in sRGB levels, between what `mesh` shows and `truth` of the offset and normal there.
[[nodiscard]] double colour_error(const scan::Mesh& mesh,
                                  const std::function<scan::Rgb(const scan::Vec3&, const scan::Vec3&)>& truth);

}  // namespace scan2scene::test
