#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "libscan/core/cloud.hpp"
#include "libscan/core/scene.hpp"
#include "libscan/io/files.hpp"

namespace scan {

/// These choose the format by extension and make missing folders. The file appears only when it is whole.
/// They throw InputError for a format that cannot hold the data, and MachineError when the disk fails.
void write_cloud(const std::filesystem::path& file, const Cloud& cloud);
void write_mesh(const std::filesystem::path& file, const Mesh& mesh);

/// A format without nodes gets the visible meshes, joined.
void write_scene(const std::filesystem::path& file, const Scene& scene);

/// What `write_scene` would write: any materials and textures that lie beside `file`, then `file` itself.
[[nodiscard]] std::vector<FileContent> encode_scene(const std::filesystem::path& file, const Scene& scene);

enum class Content {
    cloud,
    mesh,
    cloud_or_mesh,  ///< Not known yet.
    scene,          ///< Nodes, skins or clips that must be kept.
};

/// Whether the extension of `file` names a format that is written and can hold `content`.
[[nodiscard]] bool can_hold(const std::filesystem::path& file, Content content);

/// Throws InputError unless `can_hold`; the message lists the extensions that would do.
void check_format(const std::filesystem::path& file, Content content);

}  // namespace scan
