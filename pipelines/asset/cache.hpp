#pragma once

#include <filesystem>

#include "pipelines/asset/process.hpp"

namespace scan2scene {

/// `$XDG_CACHE_HOME/scan2scene/assets`, or the same under `~/.cache`.
[[nodiscard]] std::filesystem::path default_cache_folder();

/// As `process`, but a recipe with the same key is processed only once; its warnings are given again. Any number of
/// processes may share the folder. A damaged entry is made anew, and a folder that cannot be written costs a warning.
[[nodiscard]] Asset process_cached(const Recipe& recipe, const std::filesystem::path& folder, Progress& progress);

}  // namespace scan2scene
