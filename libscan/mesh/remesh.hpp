#pragma once

#include <optional>

#include "libscan/core/mesh.hpp"

namespace scan {

struct RemeshOptions {
    std::optional<Metres> edge;  ///< Default: what keeps about as many triangles, and gives at least 2,000.
    Degrees crease = 60;         ///< Sharper folds stay where they are, as borders do.
};

/// The same surface in triangles of even size and shape, with the mesh's colours or a texture baked from it. `mesh`
/// must be welded, with no degenerate triangle. Throws InputError if `edge` would take millions of triangles.
[[nodiscard]] Mesh remesh(const Mesh& mesh, const RemeshOptions& options = {});

}  // namespace scan
