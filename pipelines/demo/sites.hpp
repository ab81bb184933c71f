#pragma once

#include "pipelines/demo/machines.hpp"
#include "pipelines/demo/scanner.hpp"

namespace scan2scene::demo {

/// Two rooms under a ceiling at 2.6 m, from (x, z) = (0, 0) to (6, 4). The wall between them is 0.12 m thick about
/// x = 4, with a doorway 2.1 m high about z = 2. A cabinet, a crate and a tank stand in corners, so no two views are
/// alike; the floor is clear from z = 1 to z = 3.
[[nodiscard]] Site small_room(float door_width = 0.9F);

/// A machine as it is scanned alone: with floor to about 1 m round it, and a wall 0.9 m behind its back.
[[nodiscard]] Site machine_site(Machine kind);

}  // namespace scan2scene::demo
