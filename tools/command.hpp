#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "pipelines/support/json.hpp"
#include "pipelines/support/options.hpp"
#include "pipelines/support/progress.hpp"

namespace scan2scene {

/// What a command has to say. Failures are thrown instead, as the errors of libscan/core/error.hpp.
struct Outcome {
    Json json = Json::object();   ///< Printed with `--json`.
    std::string text;             ///< Printed without it; ends in a line feed.
    bool passed = true;           ///< False gives exit status 1.
    bool text_is_answer = false;  ///< The text is what was asked for, so `--quiet` keeps it.
};

class Command {
public:
    virtual ~Command() = default;

    /// Binds the command's arguments to its members. `--json`, `--threads` and `--quiet` are added for it.
    virtual void declare(OptionSet& options) = 0;

    [[nodiscard]] virtual Outcome run(Progress& progress) = 0;
};

struct CommandEntry {
    std::string name;
    std::string summary;                ///< One sentence.
    std::vector<std::string> examples;  ///< Whole command lines.
    std::function<std::unique_ptr<Command>()> make;
};

/// Every command that has registered itself.
[[nodiscard]] inline std::vector<CommandEntry>& commands() {
    static std::vector<CommandEntry> entries;
    return entries;
}

/// Each file in commands/ defines one of these.
template <class Type>
struct Registration {
    Registration(std::string name, std::string summary, std::vector<std::string> examples) {
        commands().push_back(
            {std::move(name), std::move(summary), std::move(examples), [] { return std::make_unique<Type>(); }});
    }
};

}  // namespace scan2scene
