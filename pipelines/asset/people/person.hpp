#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "libscan/rig/clips.hpp"
#include "libscan/rig/rig.hpp"
#include "pipelines/support/progress.hpp"

namespace scan2scene {

struct PersonOptions {
    scan::RigOptions rig;
    scan::ClipOptions built_in;
    std::vector<std::filesystem::path> clip_files;  ///< FBX, glTF or BVH, to retarget.
    bool refit = false;                             ///< Strip any skeleton that the model has, and fit a new one.
};

struct AnimatedPerson {
    /// Its model has its own clips, then those of the clip files, then any built-in one whose name is still free.
    scan::Rigged rigged;
    bool kept_skin = false;
};

/// Rigs the scan in `file`, or stands the model in it if that is rigged already, and gives it clips. Errors name the
/// file at fault.
[[nodiscard]] AnimatedPerson animate_person(const std::filesystem::path& file, const PersonOptions& options,
                                            Progress& progress);

/// The clip of that name, in any letter case; null if there is none.
[[nodiscard]] scan::Clip* find_clip(std::vector<scan::Clip>& clips, std::string_view name);

}  // namespace scan2scene
