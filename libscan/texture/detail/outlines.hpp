#pragma once

#include <vector>

#include "libscan/core/geometry.hpp"

namespace scan {

/// An edge of a flat outline.
struct Segment {
    Vec2 from;
    Vec2 to;
    std::uint32_t from_vertex;
    std::uint32_t to_vertex;
    std::uint32_t rank;  ///< The caller's.
};

/// The higher rank of each two segments that cross and share no vertex.
[[nodiscard]] std::vector<std::uint32_t> find_crossings(std::vector<Segment> segments);

/// The unit direction of the longer side of the smallest rectangle about the segments.
[[nodiscard]] Vec2 long_direction(const std::vector<Segment>& segments);

}  // namespace scan
