#pragma once

#include <cstdint>
#include <string_view>

/// Quantities as users type them. Each throws scan::InputError, whose message quotes the text and shows a good form;
/// the caller adds where it stood.
namespace scan2scene {

/// A finite number.
[[nodiscard]] double parse_number(std::string_view text);

/// A whole number from `least` to `most`: "100000", "100_000", "100k", "2M".
[[nodiscard]] std::uint64_t parse_count(std::string_view text, std::uint64_t least, std::uint64_t most);

/// Metres, of either sign: "0.5", "5mm", "3 cm", "2m", "1km", "4in", "6ft".
[[nodiscard]] double parse_length(std::string_view text);

/// Seconds, 0 or more: "90", "30s", "5min", "8h".
[[nodiscard]] double parse_duration(std::string_view text);

/// Bytes: "4096", "500K", "20MB", "1G", "1GiB". Every prefix is a power of 1,024.
[[nodiscard]] std::uint64_t parse_bytes(std::string_view text);

/// "true" or "false", also as "yes", "no", "on" or "off".
[[nodiscard]] bool parse_truth(std::string_view text);

}  // namespace scan2scene
