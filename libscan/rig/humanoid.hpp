#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "libscan/core/geometry.hpp"

namespace scan {

/// The joints of a humanoid, parents first. As in Mixamo's skeleton, each goes by the bone that starts at it:
/// `left_arm` is the shoulder joint, `left_fore_arm` the elbow, `left_up_leg` the hip and `left_leg` the knee.
enum class Joint {
    hips,
    spine,
    spine1,
    spine2,
    neck,
    head,
    head_top,
    left_shoulder,
    left_arm,
    left_fore_arm,
    left_hand,
    left_knuckle,
    left_up_leg,
    left_leg,
    left_foot,
    left_toe_base,
    left_toe_end,
    right_shoulder,
    right_arm,
    right_fore_arm,
    right_hand,
    right_knuckle,
    right_up_leg,
    right_leg,
    right_foot,
    right_toe_base,
    right_toe_end,
};

inline constexpr std::size_t joint_count = static_cast<std::size_t>(Joint::right_toe_end) + 1;

inline constexpr std::array<Joint, joint_count> all_joints = [] {
    std::array<Joint, joint_count> joints{};
    for (std::size_t i = 0; i < joint_count; ++i) joints[i] = static_cast<Joint>(i);
    return joints;
}();

template <class Value>
struct PerJoint {
    std::array<Value, joint_count> values;

    [[nodiscard]] Value& operator[](Joint joint) { return values[static_cast<std::size_t>(joint)]; }
    [[nodiscard]] const Value& operator[](Joint joint) const { return values[static_cast<std::size_t>(joint)]; }
};

/// Where each joint is, in metres, on a person who stands on y = 0 and faces +Z. Their left is +X.
using Joints = PerJoint<Vec3>;

/// Mixamo's name for it, with no prefix: "LeftForeArm".
[[nodiscard]] std::string_view name(Joint joint);

/// The joint of a Mixamo name, in any letter case and with any prefix such as "mixamorig:" or "mixamorig_".
[[nodiscard]] std::optional<Joint> joint_named(std::string_view text);

/// None for the hips.
[[nodiscard]] std::optional<Joint> parent(Joint joint);

}  // namespace scan
