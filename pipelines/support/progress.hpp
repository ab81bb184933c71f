#pragma once

#include <string_view>

namespace scan2scene {

/// Hears what a pipeline is doing. This class itself ignores it all. Call it from one thread at a time.
class Progress {
public:
    virtual ~Progress() = default;

    /// Work on something new begins, such as "reconstruct".
    virtual void stage(std::string_view /*name*/) {}

    /// So many of the stage's items are finished.
    virtual void advance(std::size_t /*done*/, std::size_t /*total*/) {}

    /// Something the user should know, though work goes on. Reads like an error: "file: cause; remedy".
    virtual void warn(std::string_view /*message*/) {}
};

}  // namespace scan2scene
