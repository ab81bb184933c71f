#pragma once

#include <optional>
#include <queue>
#include <span>

#include "libscan/mesh/detail/collapse_costs.hpp"
#include "libscan/mesh/detail/collapser.hpp"
#include "libscan/mesh/detail/error_guard.hpp"

namespace scan {

/// What the workers share. Each changes only the vertices of its own region.
struct CollapseState {
    static constexpr float never = std::numeric_limits<float>::infinity();

    struct Vertex {
        float cost = never;      ///< Its next move costs at least this.
        bool hindered = false;   ///< Cheaper moves were refused, and may be allowed once the neighbourhood changes.
        bool essential = false;  ///< Its piece must not vanish.
    };

    CollapseState(Mesh mesh, const CollapseOptions& options);

    LiveMesh live;
    CollapseCosts costs;
    std::optional<ErrorGuard> guard;
    float max_rms;
    std::vector<Vertex> vertices;
    std::vector<std::uint8_t> regions;  ///< Per vertex.
};

/// Collapses edges within one region, cheapest first. An edge whose surroundings reach into another region is left.
class CollapseWorker {
public:
    CollapseWorker(CollapseState& state, std::uint8_t region, float threshold)
        : state_(state), region_(region), threshold_(threshold) {}

    /// Sets the cost of a vertex of the untouched mesh.
    void appraise(std::uint32_t vertex);

    /// Starts from `vertices`, and works until `quota` triangles are gone or every move costs more than the threshold.
    /// Returns how many are gone.
    std::size_t run(std::span<const std::uint32_t> vertices, std::size_t quota);

private:
    /// Merging with `partner`; or, where that is the vertex itself, removing the scrap that it is a corner of.
    struct Move {
        float cost;
        std::uint32_t partner;
        Vec3 position;
    };

    enum class Verdict { done, refused, out_of_reach };

    void list_moves(std::uint32_t vertex, std::uint32_t lowest_partner = 0);
    [[nodiscard]] float cheapest_move() const;
    void schedule(std::uint32_t vertex, float cost);
    void reconsider(std::uint32_t vertex);
    void act(std::uint32_t vertex);
    [[nodiscard]] bool owns(const Fan& fan) const;
    [[nodiscard]] Verdict try_merge(const Move& move);
    [[nodiscard]] Verdict try_removing_scrap();
    void merge();

    CollapseState& state_;
    std::uint8_t region_;
    float threshold_;
    std::size_t removed_ = 0;
    /// A cost's bits above a vertex: costs are never negative, so they order as their bits do.
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> queue_;
    std::vector<Move> moves_;
    Collapse collapse_;
    std::vector<std::uint32_t> waiting_;
};

}  // namespace scan
