#include "goap/saved.hpp"

#include <algorithm>

#include "language/literals.hpp"
#include "language/statements.hpp"
#include "language/text.hpp"
#include "language/wording.hpp"

namespace goap {
namespace {

constexpr std::string_view plan_format = "goap-plan";
constexpr std::string_view facts_format = "goap-facts";
constexpr Value version = 1;

/// "goap-plan 1", the items, each with its terminator, and "end".
std::string framed(std::string_view format, const std::string& items) {
    return std::string(format) + " " + std::to_string(version) + "\n" + items + "end\n";
}

/// Calls `read_item` at each item of a framed text.
template <class ReadItem>
void read_frame(std::string_view format, std::string_view text, const ReadItem& read_item) {
    const Source source{std::string(format), decode_text(text)};
    Tokens tokens(source);
    const Token& header = tokens.take();
    if (header.text != format)
        fail(header, "this is not a " + std::string(format) + " text; give what was saved as one");
    const Token& number = tokens.take();
    if (whole_number(number) != version) fail(number, "this version of libgoap reads only version 1; use a later one");
    while (tokens.at_item()) {
        read_item(tokens);
        if (!tokens.skip(TokenKind::terminator)) fail(tokens.peek(), "the text is cut short or damaged; save it again");
    }
    const Token& last = tokens.take();
    if (last.text != "end" || !tokens.at(TokenKind::end)) fail(last, "the text is cut short or damaged; save it again");
}

std::optional<Value> value_for(const Domain& domain, Kind kind, const Token& token) {
    const auto allows = [&](Kind wanted) { return kind == wanted || kind == Kind::unknown; };
    if (token.kind != TokenKind::word) {
        // A variable that was unused when it was saved has 0, whatever it has become since.
        const Value number = whole_number(token);
        return allows(Kind::number) || number == 0 ? std::optional(number) : std::nullopt;
    }
    if (token.text == "true" || token.text == "false") {
        return allows(Kind::truth) ? std::optional<Value>(token.text == "true" ? 1 : 0) : std::nullopt;
    }
    const auto name = std::ranges::find(domain.names, token.text);
    if (kind != Kind::name || name == domain.names.end()) return std::nullopt;
    return static_cast<Value>(name - domain.names.begin());
}

}  // namespace

std::string save_plan(const Domain& domain, std::span<const Index> steps) {
    std::string items;
    for (const Index action : steps) {
        if (action >= domain.actions.size())
            throw Error("the plan has a step that this domain lacks; save it with its own");
        items += domain.actions[action].name + ";\n";
    }
    return framed(plan_format, items);
}

LoadedPlan load_plan(const Domain& domain, std::string_view text) {
    LoadedPlan plan;
    std::size_t position = 0;
    read_frame(plan_format, text, [&](Tokens& tokens) {
        const std::string_view name = tokens.take().text;
        const std::optional<Index> action = find(domain.actions, name);
        if (!action) plan.missing.push_back({position, std::string(name)});
        if (plan.missing.empty()) plan.steps.push_back(*action);
        ++position;
    });
    return plan;
}

std::string save_facts(const Domain& domain, std::span<const Value> facts) {
    if (facts.size() != domain.variables.size()) throw Error("the facts do not fit this domain; give one per variable");
    std::string items;
    for (Index index = 0; index < facts.size(); ++index) {
        check_value(domain, index, facts[index]);
        const Variable& variable = domain.variables[index];
        const bool unset = variable.kind == Kind::name && facts[index] == 0;
        items += variable.name + " = " + (unset ? "0" : to_text(domain, variable.kind, facts[index])) + ";\n";
    }
    return framed(facts_format, items);
}

LoadedFacts load_facts(const Domain& domain, std::string_view text) {
    LoadedFacts loaded{initial_facts(domain), {}};
    read_frame(facts_format, text, [&](Tokens& tokens) {
        const std::string_view name = tokens.take().text;
        const Token& symbol = tokens.take();
        if (symbol.text != "=") fail(symbol, "the text is damaged; save it again");
        const Token& saved = tokens.take();
        const std::optional<Index> index = find(domain.variables, name);
        const std::optional<Value> value =
            index ? value_for(domain, domain.variables[*index].kind, saved) : std::nullopt;
        if (value) {
            loaded.facts[*index] = *value;
        } else {
            loaded.dropped.emplace_back(name);
        }
    });
    return loaded;
}

}  // namespace goap
