#pragma once

#include "libscan/core/mesh.hpp"

namespace scan {

struct IsolateOptions {
    bool has_floor = true;  ///< Whether there is a floor at y = 0 to cut away.
};

/// The thing that was scanned, with what stands close by it, cut from the floor, from the walls and ceiling around it,
/// and from clutter further off. It stays where it was, and its cut feet reach down to y = 0. `mesh` must be welded and
/// level. Throws InputError if nothing stands on the floor.
[[nodiscard]] Mesh isolate(Mesh mesh, const IsolateOptions& options = {});

}  // namespace scan
