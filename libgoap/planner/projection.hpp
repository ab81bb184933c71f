#pragma once

#include "planner/task.hpp"

namespace goap {

/// The task seen through a few listed variables, with the exact cost to the goal for each of their values.
class Projection {
public:
    static constexpr unsigned most_bits = 12;

    /// Reusable room for building one.
    struct Workspace {
        explicit Workspace(const Model& model);

        /// A step as the projection sees it.
        struct Move {
            Index step;
            Bits needs, sets;
        };
        std::vector<Move> moves;
        std::vector<Index> votes;  ///< By variable.
    };

    /// Chooses `variable`, then those that its changes most often depend on, up to `bits` in all.
    /// Afterwards `size` is 1 if not even the first fits.
    void choose(Index variable, unsigned bits, const Model& model, const Task& task, Workspace& workspace);

    [[nodiscard]] std::size_t size() const { return std::size_t{1} << bits_; }

    /// Fills `table`, of `size` entries, using the costs in `budgets`, one per step; then takes from each budget what
    /// the table relies on. So the estimates of several projections add up to no more than the true cost.
    void solve(Cost* table, std::span<const Condition> goal, std::span<Cost> budgets, const Model& model,
               const Task& task, Workspace& workspace);

    [[nodiscard]] Cost estimate(const Word* state) const {
        std::size_t index = 0;
        for (const Part& part : std::span(parts_).first(part_count_))
            index |= (state[part.word] >> part.shift & part.mask) << part.offset;
        return table_[index];
    }

private:
    struct Part {
        Word mask;
        Index variable, word, shift;
        Index offset;  ///< In the table's index.
    };

    [[nodiscard]] const Part* part_of(Index variable) const;
    [[nodiscard]] bool is_changed_by(const Action& action) const;
    [[nodiscard]] Bits project(std::span<const Condition> conditions, const Task& task) const;
    [[nodiscard]] Workspace::Move project(Index step, const Model& model, const Task& task) const;
    [[nodiscard]] std::optional<Index> best_addition(unsigned room, const Model& model, const Task& task,
                                                     Workspace& workspace) const;

    std::array<Part, most_bits> parts_{};
    std::size_t part_count_ = 0;
    unsigned bits_ = 0;
    const Cost* table_ = nullptr;
};

}  // namespace goap
