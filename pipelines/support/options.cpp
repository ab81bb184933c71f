#include "pipelines/support/options.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "libscan/core/error.hpp"
#include "pipelines/support/quantities.hpp"
#include "pipelines/support/wording.hpp"

namespace scan2scene {

Option& Option::required() {
    is_required = true;
    return *this;
}

Option& Option::positional() {
    is_positional = true;
    return required();
}

Option& Option::optional() {
    is_required = false;
    return *this;
}

Option& Option::short_flag(char flag) {
    letter = flag;
    return *this;
}

std::string Option::yaml_key() const {
    std::string key = name;
    std::ranges::replace(key, '-', '_');
    return key;
}

Option& OptionSet::start(std::string_view name, std::string_view placeholder, std::string_view help) {
    return options_.emplace_back(Option{std::string(name), std::string(placeholder), std::string(help)});
}

Option& OptionSet::add_switch(std::string_view name, bool& target, std::string_view help) {
    const ValueKind<bool> truth{"", parse_truth, [](const bool& on) { return std::string(on ? "true" : "false"); }};
    return add(name, target, truth, help);
}

const Option* OptionSet::find(std::string_view name) const {
    const auto found = std::ranges::find_if(
        options_, [&](const Option& option) { return option.name == name || option.yaml_key() == name; });
    return found == options_.end() ? nullptr : &*found;
}

std::vector<std::string> OptionSet::as_arguments() const {
    std::vector<std::string> arguments;
    for (const Option& option : options_) {
        for (const std::string& text : option.values()) arguments.push_back(fmt::format("--{}={}", option.name, text));
    }
    return arguments;
}

namespace value {
namespace {

std::string show_number(const double& number) {
    return fmt::format("{}", number);
}

std::string show_count(const std::size_t& number) {
    return std::to_string(number);
}

std::function<double(std::string_view)> within(double (*parse)(std::string_view), double least, double most,
                                               std::string_view unit) {
    return [=](std::string_view text) {
        const double parsed = parse(text);
        if (parsed >= least && parsed <= most) return parsed;
        throw scan::InputError(fmt::format("\"{}\" is out of range; give from {} to {}{}", text, least, most, unit));
    };
}

}  // namespace

ValueKind<std::size_t> count(std::size_t least, std::size_t most) {
    return {"N", [=](std::string_view text) { return parse_count(text, least, most); }, show_count};
}

ValueKind<double> number(double least, double most) {
    return {"X", within(parse_number, least, most, ""), show_number};
}

ValueKind<double> length(double least, double most) {
    return {"LENGTH", within(parse_length, least, most, " m"), show_number};
}

ValueKind<double> duration() {
    return {"TIME", parse_duration, show_number};
}

ValueKind<std::size_t> bytes() {
    return {"SIZE", parse_bytes, show_count};
}

ValueKind<std::string> text(std::string_view placeholder) {
    return {std::string(placeholder), [](std::string_view typed) { return std::string(typed); }, std::identity{}};
}

ValueKind<std::filesystem::path> path(std::string_view placeholder) {
    const auto parse = [](std::string_view typed) {
        if (typed.empty()) throw scan::InputError("the path is empty; name a file or folder");
        return std::filesystem::path(typed);
    };
    return {std::string(placeholder), parse, [](const std::filesystem::path& file) { return file.string(); }};
}

std::size_t index_of(std::string_view word, const std::vector<std::string>& words) {
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) throw scan::InputError(fmt::format("\"{}\" is unknown; {}", word, suggest(word, words)));
    return found - words.begin();
}

std::string alternatives(const std::vector<std::string>& words) {
    return fmt::format("{}", fmt::join(words, "|"));
}

}  // namespace value
}  // namespace scan2scene
