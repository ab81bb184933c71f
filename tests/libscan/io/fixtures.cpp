#include "tests/libscan/io/fixtures.hpp"

#include <zlib.h>

#include "libscan/io/image_codec.hpp"
#include "tests/support/shapes.hpp"

namespace scan::test {

Scan scan_of(std::string_view name, std::string_view bytes) {
    const TempDir folder;
    return read_scan(folder.write(name, bytes));
}

Cloud cloud_of(std::string_view name, std::string_view bytes) {
    return std::get<Cloud>(scan_of(name, bytes).geometry);
}

Mesh mesh_of(std::string_view name, std::string_view bytes) {
    return std::get<Mesh>(scan_of(name, bytes).geometry);
}

std::string error_of(std::string_view name, std::string_view bytes) {
    const TempDir folder;
    try {
        std::ignore = read_scan(folder.write(name, bytes));
    } catch (const InputError& error) {
        return replaced(error.what(), folder.path().string() + "/", "");
    }
    return "";
}

Cloud spiral(std::size_t count, const Eigen::Vector3d& origin) {
    Cloud cloud{.origin = origin};
    for (std::size_t i = 0; i < count; ++i) {
        const float angle = 0.37F * static_cast<float>(i);
        cloud.points.emplace_back(3 * std::cos(angle), 2 * std::sin(angle), 0.001F * static_cast<float>(i % 1000));
        cloud.colours.push_back({static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(7 * i), 128});
    }
    return cloud;
}

Mesh painted_box() {
    Mesh mesh = scan2scene::test::box_mesh({0, 0, 0}, {1, 2, 3});
    const Image image{2, 2, {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {9, 9, 9}}};
    mesh.materials = {{.name = "paint", .texture = std::make_shared<Texture>(encode_png(image))},
                      {.name = "plain", .colour = {200, 100, 50}}};
    mesh.colours.assign(mesh.vertices.size(), {128, 255, 1});
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const float v = static_cast<float>(i) / 16;
        mesh.uvs.push_back({Vec2(0, v), Vec2(0.5F, v + 0.0625F), Vec2(0.5F, v)});
        mesh.material_ids.push_back(i >= 8);
        mesh.filled.push_back(i == 2 || i == 9);
    }
    return mesh;
}

std::string widened(std::string_view text, bool big_endian) {
    std::string wide;
    for (const char c : text) wide += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    return wide;
}

std::string zip_of(const std::vector<std::pair<std::string, std::string>>& members) {
    const auto word = [](std::size_t value) { return static_cast<std::uint16_t>(value); };
    const auto dword = [](std::size_t value) { return static_cast<std::uint32_t>(value); };
    std::string body;
    std::string directory;
    for (const auto& [name, bytes] : members) {
        const auto checksum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
        const std::string common = packed(word(10), word(0), word(0), dword(0x210000), dword(checksum),
                                          dword(bytes.size()), dword(bytes.size()), word(name.size()), word(0));
        directory.append("PK\1\2")
            .append(packed(word(10)))
            .append(common)
            .append(10, '\0')
            .append(packed(dword(body.size())))
            .append(name);
        body.append("PK\3\4").append(common).append(name).append(bytes);
    }
    return body + directory + "PK\5\6" +
           packed(dword(0), word(members.size()), word(members.size()), dword(directory.size()), dword(body.size()),
                  word(0));
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

}  // namespace scan::test
