#pragma once

#include <vector>

#include "libscan/core/geometry.hpp"

namespace scan {

/// Finite points, in metres. Each optional array is empty or has one entry per point.
struct Cloud {
    Eigen::Vector3d origin = Eigen::Vector3d::Zero();  ///< A point lies at `origin + points[i]`.
    std::vector<Vec3> points;
    std::vector<Rgb> colours;
    std::vector<Vec3> normals;
};

/// Of the offsets, without `origin`.
[[nodiscard]] Box bounds(const Cloud& cloud);

/// Moves the points and turns the normals. `origin` becomes zero unless the result lies far from it.
void apply(const Transform& transform, Cloud& cloud);

/// Adds `more` to `cloud`. If only one has colours the other's points are grey; normals stay only if both have them.
void append(Cloud& cloud, const Cloud& more);

/// The points whose entry in `keep` is not zero, in order.
[[nodiscard]] Cloud select_points(const Cloud& cloud, const std::vector<std::uint8_t>& keep);

}  // namespace scan
