#pragma once

#include "planner/model.hpp"

namespace goap {

using Flags = std::vector<std::uint8_t>;

/// Finds, backwards from the goal, the actions and variables that can matter. Leaving out the rest keeps some
/// cheapest plan. It never allocates after construction.
class Relevance {
public:
    struct Options {
        bool exact = false;                      ///< Also keep variables that matter only because they could overflow.
        std::span<const std::uint8_t> unusable;  ///< By action; may be empty.
        std::span<const std::uint8_t> ignored;   ///< By variable; may be empty. Conditions on these count as met.
    };

    explicit Relevance(const Model& model);

    void find(const Problem& problem, const Options& options);

    /// Takes every action and variable.
    void take_all(const Problem& problem);

    /// In written order.
    [[nodiscard]] std::span<const Index> actions() const { return actions_; }
    [[nodiscard]] std::span<const Index> variables() const { return variables_; }

    /// The distinct requirements of `actions`.
    [[nodiscard]] std::span<const Index> conditions() const { return conditions_; }

    [[nodiscard]] bool has_action(Index action) const { return kept_[action] != 0; }
    [[nodiscard]] bool has_variable(Index variable) const { return needs_[variable] != 0; }
    [[nodiscard]] bool has_counters() const { return has_counters_; }

    /// Whether the variable's very value matters, and not just which side of some constants it is on.
    [[nodiscard]] bool is_read(Index variable) const { return (needs_[variable] & read) != 0; }

private:
    enum Need : std::uint8_t { tested = 1, raised = 2, lowered = 4, read = 8 };

    void need(const Condition& condition);
    void need_moved(Index variable, Need direction);
    void need_read(Index variable);
    bool mark(Index variable, Need need);
    void keep(Index action);
    void follow_action(Index action);
    void follow_variable(Index variable);

    const Model& model_;
    std::span<const Cost> costs_;
    Options options_;
    Flags kept_, needs_, seen_;  ///< By action, variable and condition.
    std::vector<Index> actions_, variables_, conditions_, read_variables_;
    bool has_counters_ = false;
};

}  // namespace goap
