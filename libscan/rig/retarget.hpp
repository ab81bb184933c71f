#pragma once

#include <vector>

#include "libscan/core/scene.hpp"

namespace scan {

/// The clips of `source`, with their names and timing, as `model` performs them. `model` is a skinned humanoid that
/// stands on y = 0 and faces +Z; `source` needs only nodes and clips, in any unit, rest pose and proportions. Joints
/// are paired by Mixamo's names, or else by the skeletons' shapes. Limbs point as the source's do, steps and travel are
/// scaled by the length of the legs, and the feet are put on the floor. Throws InputError if `source` has no clip, no
/// humanoid skeleton, or a clip of more than an hour.
[[nodiscard]] std::vector<Clip> retarget(const Scene& source, const Scene& model);

}  // namespace scan
