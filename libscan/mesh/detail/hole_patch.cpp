#include "libscan/mesh/detail/hole_patch.hpp"

#include <ranges>

#include "libscan/mesh/detail/clean.hpp"

namespace scan {
namespace {

/// A patch runs round its rim against the triangles that it is sewn to.
Patch bare_rim(const Mesh& mesh, const std::vector<Side>& rim) {
    Patch patch;
    for (const Side side : std::views::reverse(rim)) {
        patch.rim.push_back(tail(mesh, side));
        patch.beside.push_back(side);
    }
    return patch;
}

std::optional<Patch> unless_sliver(const Mesh& mesh, Patch patch) {
    const auto point = [&](std::uint32_t i) -> const Vec3& {
        return i < patch.rim.size() ? mesh.vertices[patch.rim[i]] : patch.inner[i - patch.rim.size()];
    };
    for (const auto& [a, b, c] : patch.triangles) {
        if (is_sliver(point(a), point(b), point(c))) return std::nullopt;
    }
    return patch;
}

/// Per rim vertex, a step outward along the surface. It is averaged over the next sides, as a scan's border is noisy.
std::vector<cgal::Point> collar_points(const Mesh& mesh, const Patch& patch) {
    const std::size_t count = patch.rim.size();
    std::vector<cgal::Point> collar;
    for (std::size_t i = 0; i < count; ++i) {
        Vec3 outward = Vec3::Zero();
        float length = 0;
        for (const std::size_t near : {i + count - 1, i, i + 1, i + 2}) {
            const Side side = patch.beside[near % count];
            outward += area_normal(mesh, mesh.triangles[side / 3]).normalized().cross(side_vector(mesh, side));
            length += side_vector(mesh, side).norm() / 4;
        }
        collar.push_back(to_point(mesh.vertices[patch.rim[i]] + outward.normalized() * length));
    }
    return collar;
}

/// The inner points of `flat`, bent to meet the surface around without a crease.
std::vector<cgal::Point> bend(const Mesh& mesh, const Patch& patch, const cgal::Soup& flat) {
    const auto count = static_cast<std::uint32_t>(patch.rim.size());
    cgal::Soup collared{collar_points(mesh, patch)};
    collared.points.insert(collared.points.end(), flat.points.begin(), flat.points.end());
    for (const auto& [a, b, c] : flat.faces) collared.faces.push_back({count + a, count + b, count + c});
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t next = (i + 1) % count;
        collared.faces.push_back({count + next, count + i, i});
        collared.faces.push_back({count + next, i, next});
    }
    std::vector<cgal::Point> points = cgal::fair(collared, 2 * count);
    points.erase(points.begin(), points.begin() + 2 * count);
    return points;
}

}  // namespace

std::optional<Patch> smooth_patch(const Mesh& mesh, const std::vector<Side>& rim) {
    constexpr std::size_t longest_plain_rim = 6;
    constexpr float most_bulge = 0.12F;  // Of the hole's size. More is a balloon, as on the cut end of a pipe.
    Patch patch = bare_rim(mesh, rim);
    cgal::Soup flat;
    Box extent;
    for (const std::uint32_t vertex : patch.rim) {
        flat.points.push_back(to_point(mesh.vertices[vertex]));
        extent.extend(mesh.vertices[vertex]);
    }
    flat.faces = rim.size() == 3 ? std::vector<cgal::Face>{{0, 1, 2}} : cgal::span_hole(flat.points);
    if (flat.faces.empty()) return std::nullopt;
    if (rim.size() > longest_plain_rim) flat = cgal::refine_patch(flat);
    patch.triangles = flat.faces;
    for (const cgal::Point& point : flat.points | std::views::drop(rim.size())) patch.inner.push_back(to_vec(point));
    if (patch.inner.empty()) return unless_sliver(mesh, std::move(patch));

    Patch bent = patch;
    std::ranges::transform(bend(mesh, patch, flat), bent.inner.begin(), to_vec);
    const bool stays_near = std::ranges::equal(patch.inner, bent.inner, [&](const Vec3& before, const Vec3& after) {
        return (after - before).norm() <= most_bulge * extent.diagonal().norm();
    });
    return unless_sliver(mesh, std::move(stays_near ? bent : patch));
}

std::optional<Patch> fan_patch(const Mesh& mesh, const std::vector<Side>& rim) {
    constexpr std::size_t longest_rim = 24;
    if (rim.size() > longest_rim) return std::nullopt;
    Patch patch = bare_rim(mesh, rim);
    const auto count = static_cast<std::uint32_t>(rim.size());
    Vec3& middle = patch.inner.emplace_back(Vec3::Zero());
    for (std::uint32_t i = 0; i < count; ++i) {
        middle += mesh.vertices[patch.rim[i]] / count;
        patch.triangles.push_back({i, (i + 1) % count, count});
    }
    return unless_sliver(mesh, std::move(patch));
}

}  // namespace scan
