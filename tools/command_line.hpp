#pragma once

#include <optional>
#include <span>

#include "tools/command.hpp"

namespace scan2scene {

/// What every command takes.
struct CommonOptions {
    bool json = false;
    bool quiet = false;
    std::optional<std::size_t> threads;
};

void declare(OptionSet& options, CommonOptions& common);

/// Either a command that is ready to run, or the help or version text that was asked for instead.
struct Invocation {
    std::unique_ptr<Command> command;
    CommonOptions common;
    std::string text;
};

/// `arguments` come without the program's name. Throws scan::InputError on bad usage.
[[nodiscard]] Invocation parse_command_line(std::span<const std::string> arguments);

}  // namespace scan2scene
