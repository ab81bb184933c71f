#include "language/kinds.hpp"

#include "language/wording.hpp"

namespace goap {
namespace {

std::string noun(Kind kind) {
    return kind == Kind::number ? "a number" : kind == Kind::truth ? "true or false" : "a name";
}

}  // namespace

Index Kinds::root(Index variable) {
    for (auto next = static_cast<Index>(families_.size()); next < variables_.size(); ++next) {
        families_.push_back({next, variables_[next].kind, std::nullopt});
    }
    while (families_[variable].parent != variable) {
        variable = families_[variable].parent = families_[families_[variable].parent].parent;
    }
    return variable;
}

std::string Kinds::described(Index variable) {
    const Family& family = families_[root(variable)];
    const bool has_place = family.evidence && !family.evidence->source->name.empty();
    return variables_[variable].name + " holds " + noun(family.kind) +
           (has_place ? " (see " + file_and_line(family.evidence->location()) + ")" : "");
}

void Kinds::require(Index variable, Kind kind, const Token& evidence) {
    const Index index = root(variable);
    const Kind held = families_[index].kind;
    if (held == Kind::unknown) families_[index] = {index, kind, evidence};
    if (held == Kind::unknown || held == kind) return;
    std::string remedy = "a variable holds only one kind of value";
    if (kind == Kind::name) {
        Words known = names_of(variables_);
        known.insert(known.end(), {"true", "false"});
        remedy = suggestion(evidence.text, known, remedy);
    }
    const std::string verb = evidence.kind == TokenKind::symbol ? " needs " : " is ";
    fail(evidence, described(variable) + ", but " + evidence.shown() + verb +
                       (kind == Kind::truth ? "a truth" : noun(kind)) + "; " + remedy);
}

void Kinds::join(Index variable, Index other, const Token& evidence) {
    const Index first = root(variable);
    const Index second = root(other);
    const Kind held = families_[first].kind;
    if (held == Kind::unknown) {
        families_[first].parent = second;
    } else if (families_[second].kind == Kind::unknown || families_[second].kind == held) {
        families_[second].parent = first;
    } else {
        fail(evidence,
             described(variable) + ", but the variable " + described(other) +
                 (held == Kind::name ? "; a name cannot also be a variable, so rename one" : "; use two of one kind"));
    }
}

}  // namespace goap
