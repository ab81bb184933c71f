#pragma once

#include <optional>

#include "libscan/core/cloud.hpp"

namespace scan {

struct DenoiseOptions {
    std::optional<Metres> cell;  ///< The finest detail to keep. Default: chosen from the measured noise and spacing.
};

struct Denoised {
    Cloud cloud;         ///< The points that are no strays, in their order, with their colours and normals.
    Metres noise = 0;    ///< Measured in the input: the points' standard deviation from their surface.
    Metres spacing = 0;  ///< Measured in the input: the typical distance between neighbouring points.
};

/// Drops strays, and moves the other points onto their surface; edges and thin parts stay. Throws InputError if the
/// points show no surface.
[[nodiscard]] Denoised denoise(const Cloud& cloud, const DenoiseOptions& options = {});

}  // namespace scan
