#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <Eigen/Geometry>

namespace scan {

using Metres = double;
using Degrees = double;

using Vec2 = Eigen::Vector2f;
using Vec3 = Eigen::Vector3f;
using Box = Eigen::AlignedBox3f;

/// Acts on whole coordinates: a geometry's `origin` plus its float offsets.
using Transform = Eigen::Affine3d;

/// sRGB, as image files and scanners store it.
using Rgb = std::array<std::uint8_t, 3>;

enum class Axis { x, y, z, minus_x, minus_y, minus_z };

[[nodiscard]] Eigen::Vector3d direction(Axis axis);
[[nodiscard]] Axis nearest_axis(const Eigen::Vector3d& direction);

/// "+y", "-z" and so on.
[[nodiscard]] std::string_view name(Axis axis);

[[nodiscard]] constexpr double radians(Degrees angle) {
    return angle * 0.017453292519943295;
}

/// An sRGB level as linear light from 0 to 1, and back; light out of that range is clamped.
[[nodiscard]] float to_linear(std::uint8_t level);
[[nodiscard]] std::uint8_t to_srgb(float linear);

/// The origin for geometry around `spot`: zero where floats are good to a fraction of a millimetre, else the nearest
/// whole metres.
[[nodiscard]] Eigen::Vector3d origin_for(const Eigen::Vector3d& spot);

}  // namespace scan
