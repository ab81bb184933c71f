#pragma once

#include "libscan/core/mesh.hpp"
#include "pipelines/demo/solids.hpp"

namespace scan2scene::demo {

/// What is seen of the solids from straight above, as small level tiles with vertex colours. It is good for a floor
/// plan and nothing else.
[[nodiscard]] scan::Mesh sketch(const Solids& solids);

}  // namespace scan2scene::demo
