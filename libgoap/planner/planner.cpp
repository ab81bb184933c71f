#include "goap/planner.hpp"

#include "language/statements.hpp"
#include "language/wording.hpp"
#include "planner/explain.hpp"
#include "planner/solver.hpp"

namespace goap {
namespace {

std::vector<Cost> costs_for(const Domain& domain, const std::string& role) {
    std::vector<Cost> costs(domain.actions.size(), forbidden);
    if (role.empty()) {
        std::ranges::transform(domain.actions, costs.begin(), &Action::cost);
        return costs;
    }
    for (const Index action : domain.roles[index_of(domain.roles, role, "role")].actions) {
        costs[action] = domain.actions[action].cost;
    }
    return costs;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view padding = " \t\r\n;,";
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(padding)));
    return text.substr(0, text.find_last_not_of(padding) + 1);
}

}  // namespace

struct Planner::Parts {
    /// All that a solve depends on.
    struct Question {
        std::vector<Value> facts;
        std::vector<Condition> goal;
        std::vector<Cost> costs;
        const Goal* named = nullptr;  ///< If the goal is just this one's.

        [[nodiscard]] Problem problem() const { return {facts, goal, costs}; }
    };

    Parts(const Domain& source, const PlannerOptions& options)
        : domain(source),
          role(options.role),
          own_costs(costs_for(source, role)),
          next{initial_facts(source), {}, own_costs},
          asked(next),
          solver(source, options.max_nodes) {}

    /// A solve in progress holds pointers into these lists, so it starts again.
    void reserve_goal(std::size_t conditions) {
        if (conditions <= asked.goal.capacity()) return;
        asked.goal.reserve(2 * conditions);
        solver.reserve_goal(asked.goal.capacity());
        if (solver.status() == Status::searching) solver.begin(asked.problem());
    }

    const Domain& domain;
    std::string role;
    std::vector<Cost> own_costs;
    Question next;   ///< As the caller has set it up.
    Question asked;  ///< As it was when the last solve began.
    Solver solver;
};

Planner::Planner(const Domain& domain, const PlannerOptions& options)
    : parts_(std::make_unique<Parts>(domain, options)) {}
Planner::Planner(Planner&&) noexcept = default;
Planner& Planner::operator=(Planner&&) noexcept = default;
Planner::~Planner() = default;

std::span<Value> Planner::facts() {
    return parts_->next.facts;
}

std::span<const Value> Planner::facts() const {
    return parts_->next.facts;
}

Value Planner::get(std::string_view variable) const {
    return parts_->next.facts[index_of(parts_->domain.variables, variable, "variable")];
}

void Planner::set(std::string_view variable, Value value) {
    const Index index = index_of(parts_->domain.variables, variable, "variable");
    check_value(parts_->domain, index, value);
    parts_->next.facts[index] = value;
}

void Planner::set(std::string_view effects) {
    apply_or_throw(parts_->domain, parse_effects(parts_->domain, effects), parts_->next.facts);
}

void Planner::want(std::string_view conditions_or_goal) {
    const Domain& domain = parts_->domain;
    Parts::Question& next = parts_->next;
    const bool is_name = conditions_or_goal.find_first_of("=<>") == std::string_view::npos;
    const std::string_view name = trimmed(conditions_or_goal);
    if (is_name && !find(domain.goals, name) && find(domain.variables, name)) {
        throw Error(quote(name) + " is a variable, not a goal; compare it with a value, as in Money >= 10");
    }
    const Goal* const goal = is_name ? &domain.goals[index_of(domain.goals, name, "goal")] : nullptr;
    const std::vector<Condition> added = is_name ? goal->wants : parse_conditions(domain, conditions_or_goal);
    parts_->reserve_goal(next.goal.size() + added.size());
    if (is_name) apply_or_throw(domain, goal->sets, next.facts);
    next.named = next.goal.empty() ? goal : nullptr;
    next.goal.insert(next.goal.end(), added.begin(), added.end());
}

void Planner::clear_goal() {
    parts_->next.goal.clear();
}

void Planner::set_cost(std::string_view action, std::optional<Cost> cost) {
    const Index index = index_of(parts_->domain.actions, action, "action");
    if (cost && (*cost < 0 || *cost > most_value)) {
        throw Error(std::to_string(*cost) + " cannot be the cost of " + quote(action) + "; give 0 to 2147483647");
    }
    if (parts_->own_costs[index] != forbidden) parts_->next.costs[index] = cost.value_or(forbidden);
}

void Planner::reset_costs() {
    parts_->next.costs = parts_->own_costs;
}

void Planner::begin() {
    parts_->asked = parts_->next;
    parts_->solver.begin(parts_->asked.problem());
}

Status Planner::resume(std::size_t expansions) {
    return parts_->solver.resume(expansions);
}

Status Planner::solve() {
    begin();
    return resume(std::numeric_limits<std::size_t>::max());
}

std::span<const Index> Planner::steps() const {
    return parts_->solver.steps();
}

Cost Planner::cost() const {
    return parts_->solver.cost();
}

std::size_t Planner::expansions() const {
    return parts_->solver.expansions();
}

std::string Planner::why() const {
    const Parts& parts = *parts_;
    if (parts.solver.status() == Status::limit) return explain_limit(parts.solver.most_nodes());
    if (parts.solver.status() != Status::impossible) return "";
    const Excuse excuse = [&](Index action) {
        return parts.own_costs[action] == forbidden ? "is not among the actions of " + parts.role : "is switched off";
    };
    const std::string wanter = parts.asked.named == nullptr ? "the goal" : parts.asked.named->name;
    return explain_impossible(parts.domain, parts.asked.problem(), wanter, excuse, parts.solver.most_nodes());
}

}  // namespace goap
