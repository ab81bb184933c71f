#pragma once

#include "planner/problem.hpp"

namespace goap {

/// How a variable is changed, from the simplest case to the most general.
enum class Motion : std::uint8_t {
    listed,  ///< It is only given constants, so it takes one of a few values.
    linear,  ///< Constants are also added and subtracted.
    free,
};

struct Writer {
    Index action = 0;
    Effect effect;
};

struct VariableModel {
    Motion motion = Motion::listed;
    std::vector<Value> values;  ///< If listed: the constants that it is given, sorted.
    std::vector<Writer> writers;
};

/// What compiling needs of an effect.
struct Assignment {
    Index variable = 0;
    Index code = 0;  ///< If the variable is listed: the position of the value in its list.
};

struct ActionModel {
    std::vector<Index> conditions;        ///< Its requirements, in `Model::conditions`.
    std::vector<Assignment> assignments;  ///< One per effect.
    bool computes = false;                ///< Some effect does more than assign a constant.
};

/// Cross-references of a domain that hold for every start and goal.
struct Model {
    explicit Model(const Domain& source);

    [[nodiscard]] bool is_listed(Index variable) const { return variables[variable].motion == Motion::listed; }

    const Domain& domain;
    std::vector<VariableModel> variables;
    std::vector<ActionModel> actions;
    std::vector<Condition> conditions;  ///< Each distinct requirement once.

    /// By condition, for those that a listed variable equals a constant: the actions that make it so.
    std::vector<std::optional<std::vector<Index>>> setters;

    std::size_t requirement_count = 0;  ///< Over all actions.
    std::size_t effect_count = 0;
};

/// What an effect on a linear variable adds to it; 0 for an assignment.
[[nodiscard]] inline Wide increase(const Effect& effect) {
    if (effect.operation == Operation::assign) return 0;
    return effect.operation == Operation::add ? effect.operand.constant : -Wide{effect.operand.constant};
}

/// Whether an effect on one of the condition's variables can bring it closer than it is at `start`.
[[nodiscard]] bool helps(const Model& model, const Effect& effect, const Condition& condition, Facts start);

}  // namespace goap
