#pragma once

#include <memory>

#include "goap/domain.hpp"

namespace goap {

enum class Status {
    found,       ///< A cheapest plan; it has no steps if the goal already holds.
    impossible,  ///< Proved: no plan exists.
    limit,       ///< The pool of nodes is full. A plan may or may not exist.
    searching,   ///< A sliced solve has more to do.
};

struct PlannerOptions {
    std::size_t max_nodes = 65536;  ///< The pool, allocated once.
    std::string role;               ///< Plan with this role's actions; empty for all actions.
};

/// Finds cheapest plans. Solving never allocates. Use each planner from one thread at a time.
/// Functions that take names or text throw Error, and then change nothing.
class Planner {
public:
    /// Starts from the declared facts, with no goal. `domain` must outlive the planner.
    explicit Planner(const Domain& domain, const PlannerOptions& options = {});
    explicit Planner(Domain&&, const PlannerOptions& = {}) = delete;
    Planner(Planner&&) noexcept;
    Planner& operator=(Planner&&) noexcept;
    ~Planner();

    /// The start of the next solve: one value per variable of the domain.
    [[nodiscard]] std::span<Value> facts();
    [[nodiscard]] std::span<const Value> facts() const;
    [[nodiscard]] Value get(std::string_view variable) const;
    void set(std::string_view variable, Value value);

    /// Changes facts from text, such as "Sick = true; Position = Home".
    void set(std::string_view effects);

    /// Adds conditions to the goal from text, such as "Money >= 100". Given the name of a `Goal`, it applies that
    /// goal's `Sets` to the facts and adds its `Wants`.
    void want(std::string_view conditions_or_goal);
    void clear_goal();

    /// Overrides an action's cost, to add travel for instance, until `reset_costs`. No cost forbids the action.
    void set_cost(std::string_view action, std::optional<Cost> cost);
    void reset_costs();

    Status solve();

    /// A solve in slices: `begin` takes a copy of the facts, goal and costs, and each `resume` expands at most so many
    /// nodes. The result is the one that `solve` gives.
    void begin();
    Status resume(std::size_t expansions);

    /// The last solve's plan, as indices of actions; empty unless it was `found`.
    [[nodiscard]] std::span<const Index> steps() const;
    [[nodiscard]] Cost cost() const;
    [[nodiscard]] std::size_t expansions() const;

    /// Why the last solve ended without a plan; otherwise empty. This searches again, and allocates.
    [[nodiscard]] std::string why() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace goap
