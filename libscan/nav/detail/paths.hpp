#pragma once

#include "libscan/nav/detail/sight.hpp"

namespace scan::nav {

/// The shortest walks from one spot to all others, on the navmesh's sight lines. Detour's own search measures between
/// the middles of edges: among machines its walks were up to 8% too long, and it needs a search for each pair.
class Walks {
public:
    /// `graph` was made for `spots`, and `from` is an index of them. All must outlive this.
    Walks(const Navmesh::Parts& parts, const SightGraph& graph, std::span<const Footing> spots, std::uint32_t from);

    /// The corners of the walk, with both ends; none if the spot lies on another island.
    [[nodiscard]] std::vector<Eigen::Vector3d> to(std::uint32_t spot) const;

private:
    struct Arrival {
        float length = std::numeric_limits<float>::infinity();
        std::uint32_t after = 0;  ///< The stop before.
        bool is_level = true;     ///< The leg from there.
    };

    [[nodiscard]] std::vector<Eigen::Vector3d> by_detour(const Footing& end) const;
    void follow_floor(const Eigen::Vector3d& end, std::vector<Eigen::Vector3d>& corners) const;

    const Navmesh::Parts& parts_;
    const SightGraph& graph_;
    std::span<const Footing> spots_;
    std::uint32_t from_;
    std::vector<Arrival> arrivals_;  ///< Per stop.
};

}  // namespace scan::nav
