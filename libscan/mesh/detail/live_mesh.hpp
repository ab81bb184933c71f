#pragma once

#include <limits>
#include <vector>

#include "libscan/mesh/detail/edges.hpp"

namespace scan {

/// A triangle as one of its vertices, the hub, sees it.
struct Wedge {
    Side corner;
    std::uint32_t hub;
    std::uint32_t next;
    std::uint32_t previous;

    [[nodiscard]] std::uint32_t triangle() const { return corner / 3; }
    [[nodiscard]] bool touches(std::uint32_t vertex) const { return next == vertex || previous == vertex; }
};

struct Neighbour {
    std::uint32_t vertex;
    std::uint32_t faces;  ///< On the edge to it.
};

/// What surrounds one vertex.
struct Fan {
    std::uint32_t hub = 0;
    std::vector<Wedge> wedges;
    std::vector<Neighbour> ring;

    /// 0 if `vertex` is no neighbour.
    [[nodiscard]] std::uint32_t faces_toward(std::uint32_t vertex) const {
        for (const Neighbour& neighbour : ring) {
            if (neighbour.vertex == vertex) return neighbour.faces;
        }
        return 0;
    }
};

/// Two neighbours becoming one.
struct Collapse {
    Fan kept;
    Fan gone;
    Vec3 position = Vec3::Zero();
    std::vector<Wedge> staying;
    std::vector<Wedge> dying;  ///< The triangles on the edge, seen from the kept vertex.

    /// Fills `staying` and `dying` from the fans.
    void sort_wedges();
};

/// A mesh whose edges can be collapsed. Threads may work at once where their collapses share no vertex, rings included.
class LiveMesh {
public:
    /// No triangle of `mesh` may use a vertex twice.
    explicit LiveMesh(Mesh mesh);

    /// Removed triangles and vertices are still in it.
    [[nodiscard]] const Mesh& mesh() const { return mesh_; }
    [[nodiscard]] const Vec3& position(std::uint32_t vertex) const { return mesh_.vertices[vertex]; }

    /// Calls `visit(wedge)` for each triangle at `hub` until it returns false, and then returns false itself.
    template <class Visit>
    bool for_each_wedge(std::uint32_t hub, const Visit& visit) const {
        for (Side corner = first_[hub]; corner != end; corner = next_[corner]) {
            if (!alive_[corner / 3]) continue;
            if (!visit(Wedge{corner, hub, head(mesh_, corner), tail(mesh_, previous_side(corner))})) return false;
        }
        return true;
    }

    /// False for a hub with so many triangles that working on it would be slow; collapses around it thin them out.
    [[nodiscard]] bool gather(std::uint32_t hub, Fan& fan) const;

    void apply(const Collapse& collapse);
    void remove(std::uint32_t triangle) { alive_[triangle] = 0; }
    void set_colour(std::uint32_t vertex, const Rgb& colour) { mesh_.colours[vertex] = colour; }

    /// What is left.
    [[nodiscard]] Mesh compacted() const { return select_triangles(mesh_, alive_); }

private:
    static constexpr Side end = std::numeric_limits<Side>::max();

    Mesh mesh_;
    std::vector<Side> first_;  ///< Per vertex: the start of the list of its corners.
    std::vector<Side> next_;   ///< Per corner.
    std::vector<std::uint8_t> alive_;
};

}  // namespace scan
