#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "libscan/rig/humanoid.hpp"

namespace scan2scene {

/// Reads lines such as `LeftForeArm: [0.45, 1.2, 0]`, at the top of a YAML file or under `joints:`. Throws
/// scan::InputError, with the line.
[[nodiscard]] scan::PerJoint<std::optional<scan::Vec3>> read_joints_file(const std::filesystem::path& file);

/// Such a file, to start from.
[[nodiscard]] std::string joints_file_text(const scan::Joints& joints);

}  // namespace scan2scene
