#pragma once

#include <string_view>

#include "pipelines/demo/solids.hpp"

namespace scan2scene::demo {

/// The demo hall's floor: carpets, tiles, bays, walkways and their lettering.
[[nodiscard]] Paint hall_floor();

/// A board of one line of text, facing +Z, centred on x = 0 at the height `middle`.
[[nodiscard]] Solids sign(std::string_view text, float middle, Rgb ground);

}  // namespace scan2scene::demo
