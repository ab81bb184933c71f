#pragma once

#include <optional>

#include "libscan/core/mesh.hpp"

namespace scan {

struct FlattenOptions {
    /// No vertex moves further than this. Default: 0.4% of the mesh's diagonal, at most 15 mm.
    std::optional<Metres> within;
};

/// Puts floors, walls and panels into their planes, and the vertices where they meet onto the line between. Round
/// things stay round. Only vertices move. `mesh` must be welded. Returns the number of regions.
std::size_t flatten(Mesh& mesh, const FlattenOptions& options = {});

}  // namespace scan
