#pragma once

#include "libscan/cloud/reconstruct.hpp"

namespace scan {

/// As `reconstruct`, by Open3D's screened Poisson, trimmed to where there are points. It is slower, rounds edges and
/// bridges small gaps, which suits sparse scans of smooth things. `triangle_budget` has no effect, and the cell grows
/// if the scan is more than 2,048 cells across. Throws InputError if the points show no surface.
[[nodiscard]] Reconstructed reconstruct_poisson(const Cloud& cloud, const ReconstructOptions& options = {});

}  // namespace scan
