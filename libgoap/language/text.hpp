#pragma once

#include <string>
#include <string_view>

namespace goap {

/// UTF-8 with line feeds for line ends and no byte-order mark, from UTF-8, UTF-16 or Windows-1252.
[[nodiscard]] std::string decode_text(std::string_view bytes);

struct Character {
    char32_t code = 0;
    std::size_t bytes = 0;  ///< 0 if the text does not begin with valid UTF-8.
};

[[nodiscard]] Character first_character(std::string_view text);

}  // namespace goap
