#pragma once

#include "goap/planner.hpp"
#include "planner/heuristic.hpp"
#include "planner/node_pool.hpp"

namespace goap {

/// A* over one task. Ties go to the earlier state and then the earlier action; with a heuristic, to the deeper state.
class Search {
public:
    Search(std::size_t most_nodes, std::size_t most_words);

    /// `heuristic` may be null.
    void start(Task& task, const Heuristic* heuristic);

    /// Expands nodes until there is an answer or `budget`, which it counts down, is spent.
    Status run(std::size_t& budget);

    /// After `found`.
    [[nodiscard]] Cost cost() const { return best_cost_; }
    [[nodiscard]] std::span<const Index> trace_plan();

private:
    template <bool Simple>
    Status run_as(std::size_t& budget);

    template <bool Simple>
    bool expand(Node node);

    template <bool Simple>
    bool reach(const Word* state, Cost cost, Node parent, const Step& step);

    template <bool Simple>
    bool add(Node& entry, const Word* state, Cost cost, Node parent, const Step& step);

    Task* task_ = nullptr;
    const Heuristic* heuristic_ = nullptr;
    NodePool pool_;
    OpenList open_;
    Buffer<Index> plan_;
    std::vector<Word> next_state_;
    Node best_ = no_node;  ///< The cheapest node so far that meets the goal.
    Cost best_cost_ = forbidden;
};

}  // namespace goap
