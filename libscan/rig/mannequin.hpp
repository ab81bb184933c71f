#pragma once

#include "libscan/core/scene.hpp"

namespace scan {

/// A plain, light humanoid 1.77 m tall, in overalls and a hard hat of `colour`. It is skinned, stands on y = 0 and
/// faces +Z. It has no clips: make_clips gives them.
[[nodiscard]] Scene make_mannequin(Rgb colour);

}  // namespace scan
