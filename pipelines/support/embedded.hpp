#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace scan2scene {

/// A file that is compiled into the program. Those of `configs/` go by their path there: "presets/room.yaml".
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

[[nodiscard]] const std::vector<EmbeddedFile>& embedded_files();

[[nodiscard]] inline std::optional<std::string_view> embedded_file(std::string_view name) {
    for (const EmbeddedFile& file : embedded_files()) {
        if (file.name == name) return file.bytes;
    }
    return std::nullopt;
}

}  // namespace scan2scene
