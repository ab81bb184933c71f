#pragma once

#include "planner/projection.hpp"

namespace goap {

/// A consistent lower bound on the cost to the goal: a sum of terms, each of which may count only the part of an
/// action's cost that the earlier terms left (saturated cost partitioning). It allocates only in `reserve_goal`.
class Heuristic {
public:
    Heuristic(const Model& model, const Task& task);

    void reserve_goal(std::size_t conditions);

    /// Begins anew for the task as it is now compiled.
    void reset(std::span<const Condition> goal);

    /// Adds the terms for one more of the goal's conditions; false if none was left.
    bool grow();

    /// Whether it tells more about the start than that one step is needed.
    [[nodiscard]] bool pays() const;

    /// `forbidden` if the goal cannot be reached from the state.
    [[nodiscard]] Cost estimate(const Word* state) const;

private:
    /// How far a counter has to go, at the best rate that any step offers.
    struct Gap {
        const Field* field = nullptr;
        Wide direction = 1;
        Wide target = 0;
        Cost cost = 0;  ///< For every `gain`.
        Wide gain = 0;  ///< 0 if no step helps.
        bool whole_steps =
            false;  ///< No step gains more or costs less, so a part of `gain` costs as much as all of it.

        [[nodiscard]] Cost price(Wide distance) const {
            return whole_steps ? (distance + gain - 1) / gain * cost : (distance * cost + gain - 1) / gain;
        }
        [[nodiscard]] Cost estimate(const Word* state) const;
    };

    void add_projection(Index variable);
    void add_gap(Index variable, Wide direction, Wide target);
    [[nodiscard]] std::optional<Wide> gain_of(const Step& step, Index variable, Wide direction) const;

    const Model& model_;
    const Task& task_;
    std::span<const Condition> goal_;
    std::size_t next_condition_ = 0;
    std::vector<Cost> budgets_;  ///< By step: the cost that no term has claimed.
    std::vector<Gap> gaps_;
    std::vector<Projection> projections_;
    Projection::Workspace workspace_;
    Buffer<Cost> tables_;
    std::size_t used_entries_ = 0;
};

}  // namespace goap
