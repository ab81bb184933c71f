#pragma once

#include "pipelines/demo/solids.hpp"

/// Each stands on y = 0 about the origin. Seats face +Z, and so does the side of a desk or counter that visitors see.
namespace scan2scene::demo {

[[nodiscard]] Solids chair(Rgb colour);
[[nodiscard]] Solids sofa(float width, Rgb colour);

/// With a screen, and its chair behind it.
[[nodiscard]] Solids desk();

/// Round, with four stools.
[[nodiscard]] Solids dining_table();

[[nodiscard]] Solids counter(float width, const Paint& front);
[[nodiscard]] Solids bookcase();
[[nodiscard]] Solids vending_machine();
[[nodiscard]] Solids toilet();
[[nodiscard]] Solids plant();
[[nodiscard]] Solids pallet_of_billets();

}  // namespace scan2scene::demo
