#include "goap/domain.hpp"

#include "language/spelling.hpp"

namespace goap {
namespace {

std::string statement(const Domain& domain, Index variable, std::string_view symbol, const Operand& operand) {
    const Variable& subject = domain.variables[variable];
    const std::string right =
        operand.variable ? domain.variables[*operand.variable].name : to_text(domain, subject.kind, operand.constant);
    return subject.name + " " + std::string(symbol) + " " + right;
}

}  // namespace

std::vector<Value> initial_facts(const Domain& domain) {
    std::vector<Value> facts;
    facts.reserve(domain.variables.size());
    for (const Variable& variable : domain.variables) facts.push_back(variable.initial);
    return facts;
}

std::string to_text(const Domain& domain, const Condition& condition) {
    return statement(domain, condition.variable, comparison_symbols[static_cast<std::size_t>(condition.comparison)],
                     condition.operand);
}

std::string to_text(const Domain& domain, const Effect& effect) {
    return statement(domain, effect.variable, operation_symbols[static_cast<std::size_t>(effect.operation)],
                     effect.operand);
}

std::string to_text(const Domain& domain, Kind kind, Value value) {
    if (kind == Kind::truth) return value != 0 ? "true" : "false";
    if (kind == Kind::name && value == 0) return "unset";
    if (kind == Kind::name && static_cast<std::size_t>(value) < domain.names.size()) return domain.names[value];
    return std::to_string(value);
}

}  // namespace goap
