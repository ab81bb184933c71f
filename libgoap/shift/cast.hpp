#pragma once

#include "goap/check.hpp"
#include "planner/reach.hpp"

namespace goap {

/// What the roles in a layout can do for each other, wherever their places are.
class Cast {
public:
    /// Throws Error for a group whose role, start or rate does not exist.
    Cast(const Domain& domain, const Site& site, std::span<const Group> groups);
    Cast(const Cast&) = delete;

    [[nodiscard]] bool has_role(Index role) const { return heads_[role] > 0; }

    /// For a joint action that can never come together: an action that too few agents can do.
    [[nodiscard]] std::optional<Index> missing_part(Index action) const { return missing_parts_[action]; }

    /// Whether the condition is on a shared fact, and something other than the role's own plans can bring it about.
    [[nodiscard]] bool is_helped(Index role, const Condition& condition);

    /// The value nearest to `from` that the variable might take for this role and that meets the condition.
    [[nodiscard]] std::optional<Value> value_meeting(Index role, const Condition& condition, Facts from);

private:
    /// Something that changes facts: a role's action, a chance that follows one, or a goal's `Sets`.
    struct Cause {
        Index role = 0;
        std::optional<Index> action;
        bool planned = false;  ///< The role's own planner can count on it.
    };

    void merge_role(Index role);
    void add_cause(const Cause& cause, std::span<const Condition> requirements, std::span<const Effect> effects);
    void find_missing_parts();
    [[nodiscard]] std::optional<Index> missing_part_of(Index lead, const std::vector<std::vector<Index>>& doers) const;

    template <class ConditionOrEffect>
    [[nodiscard]] ConditionOrEffect merged(Index role, ConditionOrEffect statement) const;

    const Domain& domain_;
    std::vector<std::size_t> heads_;  ///< By role.
    Domain merged_;                   ///< One agent's view of them all: each role has its own copy of own variables.
    std::vector<std::vector<Index>> variables_;  ///< By role and variable: its place in `merged_`.
    std::vector<Cause> causes_;                  ///< By action of `merged_`.
    std::optional<Model> model_;
    std::optional<Reach> reach_;
    std::vector<Value> start_;
    std::vector<std::optional<Index>> missing_parts_;  ///< By action.
};

[[nodiscard]] inline bool has_agents(const Group& group) {
    return group.count > 0 || group.per_hour > 0;
}

}  // namespace goap
