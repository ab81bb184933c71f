#include "planner/model.hpp"

#include <map>
#include <tuple>

namespace goap {
namespace {

Motion motion_of(const Effect& effect) {
    if (effect.operand.variable) return Motion::free;
    if (effect.operation == Operation::assign) return Motion::listed;
    return effect.operation == Operation::add || effect.operation == Operation::subtract ? Motion::linear
                                                                                         : Motion::free;
}

void index_effects(Model& model) {
    for (Index action = 0; action < model.actions.size(); ++action) {
        for (const Effect& effect : model.domain.actions[action].effects) {
            VariableModel& variable = model.variables[effect.variable];
            variable.writers.push_back({action, effect});
            variable.motion = std::max(variable.motion, motion_of(effect));
            if (motion_of(effect) != Motion::listed) model.actions[action].computes = true;
            ++model.effect_count;
        }
    }
}

void list_values(Model& model) {
    for (VariableModel& variable : model.variables) {
        if (variable.motion != Motion::listed) continue;
        std::vector<Value>& values = variable.values;
        for (const Writer& writer : variable.writers) values.push_back(writer.effect.operand.constant);
        std::ranges::sort(values);
        values.erase(std::unique(values.begin(), values.end()), values.end());
    }
    for (Index action = 0; action < model.actions.size(); ++action) {
        for (const Effect& effect : model.domain.actions[action].effects) {
            const std::vector<Value>& values = model.variables[effect.variable].values;
            const auto code = std::ranges::lower_bound(values, effect.operand.constant) - values.begin();
            model.actions[action].assignments.push_back({effect.variable, static_cast<Index>(code)});
        }
    }
}

void index_conditions(Model& model) {
    std::map<std::tuple<Index, Comparison, Value, std::optional<Index>>, Index> known;
    for (Index action = 0; action < model.actions.size(); ++action) {
        for (const Condition& condition : model.domain.actions[action].requirements) {
            const auto [entry, is_new] = known.try_emplace(
                {condition.variable, condition.comparison, condition.operand.constant, condition.operand.variable},
                static_cast<Index>(model.conditions.size()));
            if (is_new) model.conditions.push_back(condition);
            model.actions[action].conditions.push_back(entry->second);
            ++model.requirement_count;
        }
    }
}

void index_setters(Model& model) {
    for (const Condition& condition : model.conditions) {
        std::optional<std::vector<Index>>& setters = model.setters.emplace_back();
        if (!model.is_listed(condition.variable) || condition.comparison != Comparison::equal ||
            condition.operand.variable)
            continue;
        setters.emplace();
        for (const Writer& writer : model.variables[condition.variable].writers) {
            if (writer.effect.operand.constant == condition.operand.constant) setters->push_back(writer.action);
        }
    }
}

}  // namespace

Model::Model(const Domain& source)
    : domain(source), variables(source.variables.size()), actions(source.actions.size()) {
    index_effects(*this);
    list_values(*this);
    index_conditions(*this);
    index_setters(*this);
}

bool helps(const Model& model, const Effect& effect, const Condition& condition, Facts start) {
    const Motion motion = model.variables[effect.variable].motion;
    const Comparison comparison = condition.comparison;
    if (condition.operand.variable || motion == Motion::free) return true;
    const bool assigns = effect.operation == Operation::assign;
    if (assigns && compares(effect.operand.constant, comparison, condition.operand.constant)) return true;
    if (motion == Motion::listed) return false;
    if (comparison == Comparison::equal || comparison == Comparison::unequal) return true;
    const Wide change = assigns ? Wide{effect.operand.constant} - start[effect.variable] : increase(effect);
    return comparison == Comparison::greater || comparison == Comparison::at_least ? change > 0 : change < 0;
}

}  // namespace goap
