#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "libscan/core/geometry.hpp"

/// Simulated places and their scans, for `init --demo` and for tests. Metres, +Y up, floor at y = 0.
namespace scan2scene::demo {

using scan::Rgb;
using scan::Vec2;
using scan::Vec3;

/// One colour, or a colour for each point.
class Paint {
public:
    Paint(Rgb colour) : colour_at_([colour](const Vec3&) { return colour; }) {}
    explicit Paint(std::function<Rgb(const Vec3&)> colour_at) : colour_at_(std::move(colour_at)) {}

    [[nodiscard]] Rgb at(const Vec3& point) const { return colour_at_(point); }

private:
    std::function<Rgb(const Vec3&)> colour_at_;
};

struct Solid {
    enum class Shape { box, cylinder };  ///< A cylinder's axis is its own Y.

    Shape shape;
    Vec3 half_size;
    Eigen::Isometry3f to_own;  ///< From the site to the frame in which the solid is centred and square.
    Paint paint;               ///< Takes points of the site.
};

using Solids = std::vector<Solid>;

[[nodiscard]] Solid box(const Vec3& low, const Vec3& high, Paint paint);
[[nodiscard]] Solid cylinder(const Vec3& from, const Vec3& to, float radius, Paint paint);

/// An upright cylinder between two heights.
[[nodiscard]] Solid post(float x, float z, float radius, float low, float high, const Paint& paint);

/// Adds `model` with its paint, turned anticlockwise from above about its origin and then moved to `at`.
void add(Solids& solids, const Solids& model, const Vec3& at = Vec3::Zero(), scan::Degrees turn = 0);

/// To the nearest surface; negative inside. Exact in free space.
[[nodiscard]] float signed_distance(const Solid& solid, const Vec3& point);
[[nodiscard]] float signed_distance(const Solids& solids, const Vec3& point);

/// How far a ray from outside goes along the unit `direction` before it enters the solid.
[[nodiscard]] std::optional<float> entry_distance(const Solid& solid, const Vec3& start, const Vec3& direction);

/// The outward unit normal at a point of the surface.
[[nodiscard]] Vec3 surface_normal(const Solid& solid, const Vec3& point);

}  // namespace scan2scene::demo
