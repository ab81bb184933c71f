#include "libscan/mesh/detail/hull.hpp"

#include <numbers>
#include <set>

#include "libscan/mesh/detail/editing.hpp"

namespace scan {
namespace {

constexpr std::size_t most_vertices = 64;

Mesh hull_of(std::span<const Vec3> points) {
    return to_mesh(cgal::convex_hull(to_points(points)), Eigen::Vector3d::Zero());
}

/// The points that reach furthest in `count` directions, spread evenly on a spiral.
std::vector<Vec3> outermost(const std::vector<Vec3>& points, int count) {
    const double golden_angle = std::numbers::pi * (3 - std::sqrt(5.0));
    std::set<std::ptrdiff_t> chosen;
    for (int i = 0; i < count; ++i) {
        const double height = 1 - 2.0 * i / (count - 1);
        const double radius = std::sqrt(1 - height * height);
        const Vec3 way =
            Eigen::Vector3d(radius * std::cos(i * golden_angle), height, radius * std::sin(i * golden_angle))
                .cast<float>();
        chosen.insert(std::ranges::max_element(points, {}, [&](const Vec3& point) { return point.dot(way); }) -
                      points.begin());
    }
    std::vector<Vec3> result;
    result.reserve(chosen.size());
    for (const std::ptrdiff_t index : chosen) result.push_back(points[index]);
    return result;
}

bool is_flat(const std::vector<Vec3>& points, float thickness) {
    const std::vector<Plane> faces = hull_planes(points);
    return faces.empty() || std::ranges::any_of(faces, [&](const Plane& face) {
               return std::ranges::all_of(points,
                                          [&](const Vec3& point) { return face.absDistance(point) < thickness; });
           });
}

/// From a rough hull, takes in whichever of a finer hull's `corners` is furthest outside, again and again.
std::vector<Vec3> most_telling(const std::vector<Vec3>& corners) {
    constexpr int first_directions = 12;
    std::vector<Vec3> chosen = outermost(corners, first_directions);
    for (std::size_t next = 0; chosen.size() < most_vertices; ++next) {
        const std::vector<Plane> faces = hull_planes(chosen);
        const auto outside = [&](const Vec3& point) {
            float furthest = 0;
            for (const Plane& face : faces) furthest = std::max(furthest, face.signedDistance(point));
            return furthest;
        };
        chosen.push_back(faces.empty() ? corners[next] : std::ranges::max(corners, {}, outside));
    }
    return chosen;
}

}  // namespace

std::vector<Plane> hull_planes(std::span<const Vec3> points) {
    const Mesh hull = hull_of(points);
    std::vector<Plane> planes;
    planes.reserve(hull.triangles.size());
    for (const Triangle& face : hull.triangles)
        planes.emplace_back(area_normal(hull, face).normalized(), hull.vertices[face[0]]);
    return planes;
}

Mesh light_hull(const Mesh& mesh, float thickness) {
    constexpr int most_candidates = 1000;  // Quickhull takes quadratic time on a finely meshed round thing.
    std::vector<Vec3> points =
        mesh.vertices.size() > most_candidates ? outermost(mesh.vertices, most_candidates) : mesh.vertices;
    if (is_flat(points, thickness)) {
        const auto size = [&](const Triangle& triangle) { return area_normal(mesh, triangle).squaredNorm(); };
        const Vec3 back = -thickness * area_normal(mesh, std::ranges::max(mesh.triangles, {}, size)).normalized();
        for (const Vec3& point : std::vector(points)) points.emplace_back(point + back);
    }
    Mesh hull = hull_of(points);
    if (hull.vertices.size() > most_vertices) hull = hull_of(most_telling(hull.vertices));
    hull.origin = mesh.origin;
    return hull;
}

}  // namespace scan
