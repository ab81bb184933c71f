#pragma once

#include "goap/domain.hpp"

/// The language's rules once more, as plainly as they can be written, to judge the planner by.
namespace goap::test {

using State = std::vector<Value>;

inline std::int64_t right_side(const Operand& operand, const State& state) {
    return operand.variable ? state[*operand.variable] : operand.constant;
}

inline bool meets(const State& state, const std::vector<Condition>& conditions) {
    for (const Condition& condition : conditions) {
        const std::int64_t gap = state[condition.variable] - right_side(condition.operand, state);
        const bool results[] = {gap == 0, gap != 0, gap < 0, gap <= 0, gap > 0, gap >= 0};
        if (!results[static_cast<int>(condition.comparison)]) return false;
    }
    return true;
}

inline std::optional<State> after(State state, const Action& action) {
    if (!meets(state, action.requirements)) return std::nullopt;
    for (const Effect& effect : action.effects) {
        const std::int64_t left = state[effect.variable];
        const std::int64_t right = right_side(effect.operand, state);
        if (effect.operation == Operation::divide && right == 0) return std::nullopt;
        const std::int64_t results[] = {right, left + right, left - right, left * right, right == 0 ? 0 : left / right};
        const std::int64_t result = results[static_cast<int>(effect.operation)];
        if (result != static_cast<Value>(result)) return std::nullopt;
        state[effect.variable] = static_cast<Value>(result);
    }
    return state;
}

/// The plan's cost, if it leads from the declared facts to the domain's first goal.
inline std::optional<Cost> replay(const Domain& domain, std::span<const Index> steps) {
    std::optional<State> state = initial_facts(domain);
    Cost cost = 0;
    for (const Index step : steps) {
        state = after(*state, domain.actions[step]);
        if (!state) return std::nullopt;
        cost += domain.actions[step].cost;
    }
    return meets(*state, domain.goals[0].wants) ? std::optional(cost) : std::nullopt;
}

}  // namespace goap::test
