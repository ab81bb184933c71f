#include "planner/explain.hpp"

#include <cstdlib>
#include <set>

#include "language/wording.hpp"
#include "planner/solver.hpp"

namespace goap {
namespace {

using Conditions = std::vector<Condition>;

/// Of the actions that could meet one condition, this many are followed up.
constexpr std::size_t most_alternatives = 3;
constexpr std::size_t most_clauses = 16;

/// For all the searches of one explanation.
constexpr std::size_t most_expansions = 2000000;
constexpr std::size_t least_charge = 200;

class Explainer {
public:
    Explainer(const Domain& domain, const Problem& problem, const Excuse& excuse, std::size_t most_nodes)
        : domain_(domain), problem_(problem), excuse_(excuse), solver_(domain, most_nodes), reach_(solver_.model()) {
        problem_.travel = nullptr;
        std::vector<Index> allowed;
        for (Index action = 0; action < domain.actions.size(); ++action) {
            if (is_allowed(action)) allowed.push_back(action);
        }
        reach_.find(problem.facts, allowed);
    }

    std::string explain(std::string_view wanter) {
        blame(std::string(wanter) + " wants ", smallest_unmet({problem_.goal.begin(), problem_.goal.end()}), 0);
        while (!leads_.empty()) {
            const Lead lead = std::move(leads_.back());
            leads_.pop_back();
            follow(lead);
        }
        if (clauses_.size() > most_clauses) {
            // The end of a long chain is its cause.
            const auto middle = clauses_.begin() + most_clauses / 2;
            *middle = "so on for " + std::to_string(clauses_.size() - most_clauses + 1) + " more links";
            clauses_.erase(middle + 1, clauses_.end() - (most_clauses / 2 - 1));
        }
        std::string text;
        for (const std::string& clause : clauses_) text += (text.empty() ? "" : "; ") + clause;
        return text;
    }

private:
    /// What is still to be said: why an action cannot be done, after `text`; or just `text`.
    struct Lead {
        std::string text;
        std::optional<Index> action;
        std::size_t depth = 0;
    };

    [[nodiscard]] bool is_allowed(Index action) const { return problem_.costs[action] != forbidden; }
    [[nodiscard]] const std::string& name(Index variable) const { return domain_.variables[variable].name; }

    [[nodiscard]] std::string value_text(Index variable, Wide value) const {
        return to_text(domain_, domain_.variables[variable].kind, static_cast<Value>(value));
    }

    [[nodiscard]] std::string action_list(const std::vector<Index>& actions) const {
        Words names;
        for (const Index action : actions) names.push_back(domain_.actions[action].name);
        return listed(names);
    }

    /// Says `searching` once the budget is spent.
    Status solve(const Conditions& goal) {
        if (!reach_.might_hold(goal)) return Status::impossible;
        if (budget_ == 0) return Status::searching;
        solver_.reserve_goal(goal.size());
        solver_.begin({problem_.facts, goal, problem_.costs});
        const Status status = solver_.resume(budget_);
        budget_ -= std::min(budget_, std::max(least_charge, solver_.expansions()));
        return status;
    }

    /// Of conditions that never all hold, a part that never does, from which none can be left out.
    Conditions smallest_unmet(Conditions conditions) {
        for (const Condition& condition : conditions) {
            if (!reach_.might_hold({&condition, 1})) return {condition};
        }
        for (std::size_t index = conditions.size(); index-- > 0 && conditions.size() > 1;) {
            Conditions rest = conditions;
            rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(index));
            if (solve(rest) == Status::impossible) conditions = std::move(rest);
        }
        return conditions;
    }

    void blame(const std::string& opening, const Conditions& unmet, std::size_t depth) {
        Words texts;
        for (const Condition& condition : unmet) texts.push_back(to_text(domain_, condition));
        if (unmet.size() > 1) return clauses_.push_back(opening + listed(texts) + ", which cannot hold together");
        path_.resize(depth);
        const bool is_new = explained_.insert(texts.front()).second;
        const bool is_circle = !is_new && std::ranges::find(path_, texts.front()) != path_.end();
        clauses_.push_back(opening + texts.front() + (is_circle ? " already" : ""));
        path_.push_back(texts.front());
        if (is_new) explain_condition(unmet.front(), depth);
    }

    void follow(const Lead& lead) {
        if (!lead.action) return clauses_.push_back(lead.text);
        if (!is_allowed(*lead.action)) return clauses_.push_back(lead.text + excuse_(*lead.action));
        blame(lead.text + "needs ", smallest_unmet(domain_.actions[*lead.action].requirements), lead.depth);
    }

    /// Allowed actions first.
    [[nodiscard]] std::vector<Index> helpers_of(const Condition& condition) const {
        std::set<Index> found;
        for_variables(condition, [&](Index variable) {
            for (const Writer& writer : solver_.model().variables[variable].writers) {
                if (helps(solver_.model(), writer.effect, condition, problem_.facts)) found.insert(writer.action);
            }
        });
        std::vector<Index> helpers(found.begin(), found.end());
        std::ranges::stable_partition(helpers, [&](Index action) { return is_allowed(action); });
        return helpers;
    }

    void explain_condition(const Condition& condition, std::size_t depth) {
        const std::vector<Index> helpers = helpers_of(condition);
        if (helpers.empty()) return clauses_.push_back(nothing_helps(condition));
        std::vector<Index> working;
        std::vector<Index> stuck;
        for (const Index action : helpers) {
            const bool works = is_allowed(action) && solve(domain_.actions[action].requirements) != Status::impossible;
            (works ? working : stuck).push_back(action);
        }
        if (!working.empty()) clauses_.push_back(falls_short(condition, working));
        const std::size_t followed = std::min(stuck.size(), clauses_.size() < most_clauses ? most_alternatives : 1);
        const std::vector<Index> rest(stuck.begin() + static_cast<std::ptrdiff_t>(followed), stuck.end());
        if (!rest.empty()) leads_.push_back({action_list(rest) + " cannot be done either", std::nullopt, depth});
        for (std::size_t at = followed; at-- > 0;) {
            const std::string& action = domain_.actions[stuck[at]].name;
            std::string text = action;
            text += at == 0 && working.empty() ? " would bring that about"
                                               : " could also give " + to_text(domain_, condition);
            leads_.push_back({text.append(", but ").append(action).append(" "), stuck[at], depth + 1});
        }
    }

    [[nodiscard]] std::string nothing_helps(const Condition& condition) const {
        const Index variable = condition.variable;
        const std::string now = " (it is " + value_text(variable, problem_.facts[variable]) + ")";
        if (const std::optional<Index> other = condition.operand.variable) {
            return "nothing changes " + name(variable) + now + " or " + name(*other) + " (it is " +
                   value_text(*other, problem_.facts[*other]) + ")";
        }
        const VariableModel& model = solver_.model().variables[variable];
        if (model.writers.empty()) return "nothing changes " + name(variable) + now;
        if (model.motion == Motion::listed) return "nothing makes " + to_text(domain_, condition) + now;
        const bool upward =
            condition.operand.constant > problem_.facts[variable] || condition.comparison == Comparison::greater;
        return (upward ? "nothing raises " : "nothing lowers ") + name(variable) + now;
    }

    /// The furthest that a variable really gets from its start towards `bound`, which it never reaches.
    std::optional<Wide> furthest(Index variable, Wide bound) {
        Wide reached = problem_.facts[variable];
        const Comparison beyond = bound > reached ? Comparison::at_least : Comparison::at_most;
        const auto try_for = [&](Wide value) { return solve({{variable, beyond, {static_cast<Value>(value), {}}}}); };
        const Range& range = reach_.range(variable);
        bound = std::clamp(bound, range.low - 1, range.high + 1);
        if (bound >= range.low && bound <= range.high && try_for(bound) != Status::impossible) return std::nullopt;
        while (std::abs(bound - reached) > 1) {
            const Wide middle = reached + (bound - reached) / 2;
            const Status status = try_for(middle);
            if (status != Status::found && status != Status::impossible) break;
            (status == Status::found ? reached : bound) = middle;
        }
        return beyond == Comparison::at_least ? bound - 1 : bound + 1;
    }

    std::string falls_short(const Condition& condition, const std::vector<Index>& working) {
        const Index variable = condition.variable;
        const std::string changes = action_list(working) + (working.size() == 1 ? " changes " : " change ");
        if (condition.operand.variable) return changes + "these, but in no order do they come to that";
        const std::string opening = changes + name(variable) + ", but ";
        const Range& range = reach_.range(variable);
        const Wide start = problem_.facts[variable];
        Wide wanted = condition.operand.constant;
        if (condition.comparison == Comparison::greater) ++wanted;
        if (condition.comparison == Comparison::less) --wanted;
        if (range.is_single())
            return opening + "it stays " + value_text(variable, start) + ", or would overflow or divide by zero";
        if (condition.comparison == Comparison::equal && range.stride > 1 && (wanted - start) % range.stride != 0) {
            return opening + "from " + std::to_string(start) + " it moves only in steps of " +
                   std::to_string(range.stride) + ", so it is never " + std::to_string(wanted);
        }
        if (domain_.variables[variable].kind == Kind::number && wanted != start) {
            if (const std::optional<Wide> end = furthest(variable, wanted)) {
                return opening + (wanted > start ? "it never gets above " : "it never gets below ") +
                       std::to_string(*end);
            }
        }
        return opening + "no order of actions gives " + to_text(domain_, condition);
    }

    const Domain& domain_;
    Problem problem_;
    const Excuse& excuse_;
    Solver solver_;
    Reach reach_;
    std::size_t budget_ = most_expansions;
    Words clauses_;
    std::vector<Lead> leads_;  ///< The next is last.
    Words path_;               ///< The conditions that lead to the one in hand.
    std::set<std::string> explained_;
};

}  // namespace

std::string explain_impossible(const Domain& domain, const Problem& problem, std::string_view wanter,
                               const Excuse& excuse, std::size_t most_nodes) {
    return Explainer(domain, problem, excuse, std::min(most_nodes, most_expansions)).explain(wanter);
}

std::string explain_limit(std::size_t most_nodes) {
    return "the search filled its pool of " + std::to_string(most_nodes) +
           " nodes before it found a plan or proved that there is none; allow more nodes, or bound the counters with "
           "requirements";
}

}  // namespace goap
