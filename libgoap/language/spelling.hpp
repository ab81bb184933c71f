#pragma once

#include <array>
#include <string_view>

namespace goap {

/// Each in the order of its enumeration.
inline constexpr std::array<std::string_view, 6> comparison_symbols{"==", "!=", "<", "<=", ">", ">="};
inline constexpr std::array<std::string_view, 5> operation_symbols{"=", "+=", "-=", "*=", "/="};
inline constexpr std::array<std::string_view, 5> level_words{"Physiological", "Safety", "Belonging", "Esteem",
                                                             "Fulfilment"};

}  // namespace goap
