#include "pipelines/demo/solids.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace scan2scene::demo {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

/// The stretch of a ray that is inside every bound given so far.
struct Stretch {
    float entry = 0;
    float exit = endless;

    void keep_between(float first, float second) {
        entry = std::max(entry, std::min(first, second));
        exit = std::min(exit, std::max(first, second));
    }

    void keep_in_slab(float start, float step, float half_width) {
        if (step != 0) {
            keep_between((-half_width - start) / step, (half_width - start) / step);
        } else if (std::abs(start) > half_width) {
            exit = -1;
        }
    }

    void keep_in_circle(const Vec2& start, const Vec2& step, float radius) {
        const float speed = step.squaredNorm();
        const float nearest = speed > 0 ? -start.dot(step) / speed : 0;
        const float spare = radius * radius - (start + nearest * step).squaredNorm();
        if (spare < 0) {
            exit = -1;
        } else if (speed > 0) {
            const float half_chord = std::sqrt(spare / speed);
            keep_between(nearest - half_chord, nearest + half_chord);
        }
    }
};

Vec2 across_axis(const Vec3& own) {
    return {own.x(), own.z()};
}

/// How far a point is beyond each pair of faces; for a cylinder: its side, its ends, and nothing.
Vec3 beyond_faces(const Solid& solid, const Vec3& own) {
    if (solid.shape == Solid::Shape::box) return own.cwiseAbs() - solid.half_size;
    return {across_axis(own).norm() - solid.half_size.x(), std::abs(own.y()) - solid.half_size.y(), -endless};
}

}  // namespace

Solid box(const Vec3& low, const Vec3& high, Paint paint) {
    return {Solid::Shape::box, (high - low).cwiseAbs() / 2, Eigen::Isometry3f(Eigen::Translation3f(-(low + high) / 2)),
            std::move(paint)};
}

Solid cylinder(const Vec3& from, const Vec3& to, float radius, Paint paint) {
    const Vec3 along = (to - from).normalized();
    const Vec3 across = along.unitOrthogonal();
    Eigen::Isometry3f to_site(Eigen::Translation3f((from + to) / 2));
    to_site.linear() << across, along, across.cross(along);
    return {Solid::Shape::cylinder, {radius, (to - from).norm() / 2, radius}, to_site.inverse(), std::move(paint)};
}

Solid post(float x, float z, float radius, float low, float high, const Paint& paint) {
    return cylinder({x, low, z}, {x, high, z}, radius, paint);
}

void add(Solids& solids, const Solids& model, const Vec3& at, scan::Degrees turn) {
    const Eigen::Isometry3f to_model =
        Eigen::AngleAxisf(static_cast<float>(-scan::radians(turn)), Vec3::UnitY()) * Eigen::Translation3f(-at);
    for (const Solid& solid : model) {
        const Paint moved([to_model, paint = solid.paint](const Vec3& point) { return paint.at(to_model * point); });
        solids.push_back({solid.shape, solid.half_size, solid.to_own * to_model, moved});
    }
}

float signed_distance(const Solid& solid, const Vec3& point) {
    const Vec3 beyond = beyond_faces(solid, solid.to_own * point);
    return beyond.cwiseMax(0).norm() + std::min(beyond.maxCoeff(), 0.0F);
}

float signed_distance(const Solids& solids, const Vec3& point) {
    float nearest = endless;
    for (const Solid& solid : solids) nearest = std::min(nearest, signed_distance(solid, point));
    return nearest;
}

std::optional<float> entry_distance(const Solid& solid, const Vec3& start, const Vec3& direction) {
    const Vec3 own = solid.to_own * start;
    const Vec3 step = solid.to_own.linear() * direction;
    Stretch inside;
    inside.keep_in_slab(own.y(), step.y(), solid.half_size.y());
    if (solid.shape == Solid::Shape::box) {
        inside.keep_in_slab(own.x(), step.x(), solid.half_size.x());
        inside.keep_in_slab(own.z(), step.z(), solid.half_size.z());
    } else {
        inside.keep_in_circle(across_axis(own), across_axis(step), solid.half_size.x());
    }
    if (inside.entry <= 0 || inside.entry > inside.exit) return std::nullopt;
    return inside.entry;
}

Vec3 surface_normal(const Solid& solid, const Vec3& point) {
    const Vec3 own = solid.to_own * point;
    int face = 0;
    beyond_faces(solid, own).maxCoeff(&face);
    const bool is_round = solid.shape == Solid::Shape::cylinder && face == 0;
    const Vec3 normal =
        is_round ? Vec3(own.x(), 0, own.z()).normalized() : Vec3(Vec3::Unit(face) * std::copysign(1.0F, own[face]));
    return solid.to_own.linear().transpose() * normal;
}

}  // namespace scan2scene::demo
