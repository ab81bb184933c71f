#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scan2scene {

/// How one type of value is typed and shown. `parse(show(x))` is `x`; `parse` throws scan::InputError.
template <class T>
struct ValueKind {
    std::string placeholder;  ///< For `--help`: "N", "LENGTH", "FILE".
    std::function<T(std::string_view)> parse;
    std::function<std::string(const T&)> show;
    std::vector<std::string> choices;  ///< For shell completion, when there are few.
};

/// One declaration that feeds a flag, a YAML key, `--help` and a cache key.
struct Option {
    std::string name;         ///< "max-triangles": the flag `--max-triangles` and the YAML key `max_triangles`.
    std::string placeholder;  ///< Empty for a switch, which takes "true" or "false".
    std::string help;
    std::vector<std::string> choices;
    std::function<void(std::string_view)> set;         ///< Appends, if the option `repeats`.
    std::function<std::vector<std::string>()> values;  ///< What it holds now, as `set` takes it; none if unset.
    bool repeats = false;
    bool is_required = false;
    bool is_positional = false;
    char letter = 0;

    Option& required();
    Option& positional();  ///< Also makes it required.
    Option& optional();
    Option& short_flag(char flag);
    [[nodiscard]] std::string yaml_key() const;
};

/// Options bound to variables, which must outlive the set. A variable's value when it is bound is the default.
class OptionSet {
public:
    /// `target` is a T, a std::optional<T>, or a std::vector<T> for an option that repeats.
    template <class Target, class T>
    Option& add(std::string_view name, Target& target, const ValueKind<T>& kind, std::string_view help) {
        Option& option = start(name, kind.placeholder, help);
        option.choices = kind.choices;
        option.repeats = std::is_same_v<Target, std::vector<T>>;
        option.set = [&target, parse = kind.parse](std::string_view text) { store(target, parse(text)); };
        option.values = [&target, show = kind.show] { return shown<T>(target, show); };
        return option;
    }

    Option& add_switch(std::string_view name, bool& target, std::string_view help);

    /// By flag name or YAML key; null if there is none.
    [[nodiscard]] const Option* find(std::string_view name) const;

    [[nodiscard]] const std::deque<Option>& all() const { return options_; }

    /// "--name=value" for every value held: arguments for another process, or the text of a cache key.
    [[nodiscard]] std::vector<std::string> as_arguments() const;

private:
    Option& start(std::string_view name, std::string_view placeholder, std::string_view help);

    template <class Target, class T>
    static void store(Target& target, T&& value) {
        if constexpr (std::is_same_v<Target, std::vector<T>>) {
            target.push_back(std::forward<T>(value));
        } else {
            target = std::forward<T>(value);
        }
    }

    template <class T, class Target, class Show>
    static std::vector<std::string> shown(const Target& target, const Show& show) {
        std::vector<std::string> texts;
        if constexpr (std::is_same_v<Target, std::vector<T>>) {
            for (const T& value : target) texts.push_back(show(value));
        } else if constexpr (requires { target.has_value(); }) {
            if (target) texts.push_back(show(*target));
        } else {
            texts.push_back(show(target));
        }
        return texts;
    }

    std::deque<Option> options_;
};

/// The kinds of value that options share.
namespace value {

[[nodiscard]] ValueKind<std::size_t> count(std::size_t least = 1, std::size_t most = 1'000'000'000);
[[nodiscard]] ValueKind<double> number(double least, double most);
[[nodiscard]] ValueKind<double> length(double least = 1e-6, double most = 1e6);  ///< Metres.
[[nodiscard]] ValueKind<double> duration();                                      ///< Seconds.
[[nodiscard]] ValueKind<std::size_t> bytes();
[[nodiscard]] ValueKind<std::string> text(std::string_view placeholder);
[[nodiscard]] ValueKind<std::filesystem::path> path(std::string_view placeholder = "FILE");

/// The index of `word` among `words`; throws scan::InputError with the nearest spelling.
[[nodiscard]] std::size_t index_of(std::string_view word, const std::vector<std::string>& words);
[[nodiscard]] std::string alternatives(const std::vector<std::string>& words);

/// An enumeration whose values 0, 1, 2... go by `words`.
template <class Enum>
[[nodiscard]] ValueKind<Enum> choice(const std::vector<std::string>& words) {
    return {alternatives(words), [words](std::string_view word) { return static_cast<Enum>(index_of(word, words)); },
            [words](const Enum& chosen) { return words.at(static_cast<std::size_t>(chosen)); }, words};
}

}  // namespace value
}  // namespace scan2scene
