#pragma once

#include "goap/domain.hpp"

/// Plans and facts as text that goes by name, so it loads into a domain that has since gained or reordered actions,
/// variables and names. Loading throws Error for text that is not of this kind, is cut short, or is of a later version.
namespace goap {

struct MissingStep {
    std::size_t position = 0;  ///< In the saved plan, from 0.
    std::string action;
};

struct LoadedPlan {
    std::vector<Index> steps;          ///< Up to the first that is missing, since those after it counted on it.
    std::vector<MissingStep> missing;  ///< Steps whose action the domain no longer has.
};

struct LoadedFacts {
    std::vector<Value> facts;          ///< A variable that was not saved has its declared value.
    std::vector<std::string> dropped;  ///< Saved variables that are gone, or that can no longer hold their value.
};

[[nodiscard]] std::string save_plan(const Domain& domain, std::span<const Index> steps);
[[nodiscard]] LoadedPlan load_plan(const Domain& domain, std::string_view text);

[[nodiscard]] std::string save_facts(const Domain& domain, std::span<const Value> facts);
[[nodiscard]] LoadedFacts load_facts(const Domain& domain, std::string_view text);

}  // namespace goap
