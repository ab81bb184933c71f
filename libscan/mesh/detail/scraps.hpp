#pragma once

#include <optional>

#include "libscan/mesh/detail/edges.hpp"

namespace scan {

/// The step of `repair` for `RepairOptions::min_piece`. The largest piece always stays. Keeps `edges` up to date and
/// returns the number of pieces dropped.
std::size_t remove_scraps(Mesh& mesh, Edges& edges, std::optional<Metres> min_piece);

}  // namespace scan
