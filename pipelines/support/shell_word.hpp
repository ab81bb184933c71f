#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

namespace scan2scene {

/// `text` as one word to a POSIX shell, whatever it holds; quoted only if need be.
[[nodiscard]] inline std::string shell_word(std::string_view text) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || std::string_view("./_-").find(letter) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
    std::string word = "'";
    for (const char letter : text) {
        // sbatch refuses a script in which a carriage return comes before a line feed.
        word += letter == '\'' ? "'\\''" : letter == '\r' ? "\r''" : std::string(1, letter);
    }
    return word + '\'';
}

}  // namespace scan2scene
