#include "libscan/io/detail/writers.hpp"

#include <algorithm>

#include <fmt/compile.h>
#include <fmt/format.h>

#include "libscan/io/detail/binary.hpp"
#include "libscan/io/detail/words.hpp"

namespace scan::io {

void put_position(std::string& bytes, const Eigen::Vector3d& origin, const Vec3& offset) {
    if (origin.isZero()) {
        put(bytes, offset);
    } else {
        put(bytes, Eigen::Vector3d(origin + offset.cast<double>()));
    }
}

void print_position(std::string& text, const Eigen::Vector3d& origin, const Vec3& offset) {
    std::array<char, 256> digits;  // Room for three of the largest floats, written out.
    char* end = digits.data();
    if (origin.isZero()) {
        end = fmt::format_to(end, FMT_COMPILE("{} {} {}"), offset.x(), offset.y(), offset.z());
    } else {
        const Eigen::Vector3d position = origin + offset.cast<double>();
        end = fmt::format_to(end, FMT_COMPILE("{:.6f} {:.6f} {:.6f}"), position.x(), position.y(), position.z());
    }
    text.append(digits.data(), end);
}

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
