#pragma once

#include "libscan/core/mesh.hpp"

namespace scan2scene::test {

/// A closed, welded box of 12 triangles that face outward.
[[nodiscard]] scan::Mesh box_mesh(const scan::Vec3& low, const scan::Vec3& high);

/// A welded parallelogram of `cuts` x `cuts` quads. Its front is on the side of `across.cross(along)`.
[[nodiscard]] scan::Mesh sheet_mesh(const scan::Vec3& corner, const scan::Vec3& across, const scan::Vec3& along,
                                    std::uint32_t cuts);

}  // namespace scan2scene::test
