#include "libscan/io/detail/writers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "libscan/io/detail/words.hpp"

namespace scan::io {

std::string add_image(std::vector<FileContent>& files, const std::filesystem::path& file, const Texture& texture) {
    const auto known = std::ranges::find(files, texture.bytes, &FileContent::bytes);
    if (known != files.end()) return known->file.filename().string();
    // With the extension in it, the name is no input's: "room.obj" may have come with "room_0.jpg".
    std::string name =
        fmt::format("{}.{}.{}", as_one_word(file.filename().string()), files.size(), extension_of(texture));
    files.push_back({file.parent_path() / name, texture.bytes});
    return name;
}

}  // namespace scan::io
