#pragma once

#include <filesystem>

#include "libscan/core/error.hpp"

namespace scan2scene {

/// Returns `work()`, putting the name of `file` before the message of an InputError or Refusal that it throws.
template <class Work>
auto about_file(const std::filesystem::path& file, const Work& work) {
    try {
        return work();
    } catch (const scan::InputError& error) {
        throw scan::InputError(file.string() + ": " + error.what());
    } catch (const scan::Refusal& error) {
        throw scan::Refusal(file.string() + ": " + error.what());
    }
}

}  // namespace scan2scene
