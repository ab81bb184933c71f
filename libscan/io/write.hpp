#pragma once

#include <filesystem>

#include "libscan/core/cloud.hpp"
#include "libscan/core/scene.hpp"

namespace scan {

/// These choose the format by extension and make missing folders. The file appears only when it is whole.
/// They throw InputError for a format that cannot hold the data, and MachineError when the disk fails.
void write_cloud(const std::filesystem::path& file, const Cloud& cloud);
void write_mesh(const std::filesystem::path& file, const Mesh& mesh);

/// A format without nodes gets the visible meshes, joined.
void write_scene(const std::filesystem::path& file, const Scene& scene);

}  // namespace scan
