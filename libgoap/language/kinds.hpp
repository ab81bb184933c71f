#pragma once

#include "language/tokens.hpp"

namespace goap {

/// Works out from their uses what variables hold, and fails where kinds are mixed.
class Kinds {
public:
    /// Starts from the kinds that `variables` have. More may be added to it later.
    explicit Kinds(const std::vector<Variable>& variables) : variables_(variables) {}

    /// `evidence` is the value or operator that shows the kind.
    void require(Index variable, Kind kind, const Token& evidence);

    /// The two are compared, or one is given the other's value.
    void join(Index variable, Index other, const Token& evidence);

    [[nodiscard]] Kind of(Index variable) { return families_[root(variable)].kind; }

private:
    struct Family {
        Index parent = 0;
        Kind kind = Kind::unknown;
        std::optional<Token> evidence;
    };

    Index root(Index variable);

    /// "Money holds a number (see town.goap:3)".
    std::string described(Index variable);

    const std::vector<Variable>& variables_;
    std::vector<Family> families_;
};

}  // namespace goap
