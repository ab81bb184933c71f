#pragma once

#include "libscan/nav/routes.hpp"
#include "libscan/nav/spots.hpp"
#include "tests/support/shapes.hpp"

/// Small places to walk in, made of boxes.
namespace scan::places {

using Spot = Eigen::Vector3d;

inline Mesh with_box(Mesh mesh, const Vec3& low, const Vec3& high) {
    append(mesh, scan2scene::test::box_mesh(low, high));
    return mesh;
}

/// A floor at y = 0, from `low` to `high` along x and z.
inline Mesh with_floor(Mesh mesh, const Vec2& low, const Vec2& high) {
    return with_box(std::move(mesh), {low.x(), -0.1F, low.y()}, {high.x(), 0, high.y()});
}

/// A floor of 6 x 3 m, and a wall across it at x = 3 whose doorway is at z = 1.5.
inline Mesh two_rooms(float door) {
    const Mesh one_side = with_box(with_floor({}, {0, 0}, {6, 3}), {2.95F, 0, 0}, {3.05F, 3, 1.5F - door / 2});
    return with_box(one_side, {2.95F, 0, 1.5F + door / 2}, {3.05F, 3, 3});
}

inline const Spot west(1, 0, 1);
inline const Spot east(5, 0, 1);

inline std::optional<Route> route(const Navmesh& navmesh, const Spot& from, const Spot& to) {
    const std::array spots{spot_near(navmesh, from, 0.1), spot_near(navmesh, to, 0.1)};
    if (!spots[0] || !spots[1]) throw std::runtime_error("an end of the route is off the floor");
    return Routes(navmesh, spots).between(0, 1);
}

}  // namespace scan::places
