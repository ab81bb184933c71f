#pragma once

#include <functional>

#include "libscan/io/read.hpp"
#include "pipelines/asset/process.hpp"

namespace scan2scene {

using ScanReader = std::function<scan::Scan(const std::filesystem::path&)>;

/// `process`, with another way to read the scans.
[[nodiscard]] Asset process(const Recipe& recipe, const ScanReader& read, Progress& progress);

}  // namespace scan2scene
