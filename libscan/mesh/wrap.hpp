#pragma once

#include <optional>

#include "libscan/core/mesh.hpp"

namespace scan {

struct WrapOptions {
    std::optional<Metres> gap;  ///< Narrower openings and dents are bridged. Default: 3% of the mesh's diagonal.
};

/// A watertight, manifold shell that lies a fortieth of `gap` off the surface, with the mesh's colours or a texture
/// baked from it. An open sheet is covered on both sides; a closed room is lined from within. Throws InputError if
/// `gap` would take millions of triangles.
[[nodiscard]] Mesh wrap(const Mesh& mesh, const WrapOptions& options = {});

}  // namespace scan
