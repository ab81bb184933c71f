#pragma once

#include "pipelines/demo/solids.hpp"

namespace scan2scene::demo {

enum class Machine { press, furnace, cnc, welder, bench, rack };

/// Stands on y = 0 about the origin, with its front to +Z. None is over 3 m wide, 1.6 m deep or 2.5 m high.
[[nodiscard]] Solids machine(Machine kind);

}  // namespace scan2scene::demo
