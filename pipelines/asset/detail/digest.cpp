#include "pipelines/asset/detail/digest.hpp"

#include <fstream>
#include <memory>

#include <fmt/format.h>
#include <xxhash.h>

namespace scan2scene {
namespace {

std::string hexadecimal(const XXH128_hash_t& hash) {
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace

std::string digest(std::string_view bytes) {
    return hexadecimal(XXH3_128bits(bytes.data(), bytes.size()));
}

std::string file_digest(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) return {};
    std::ifstream stream(file, std::ios::binary);
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    if (!state) throw std::bad_alloc();
    XXH3_128bits_reset(state.get());
    std::string block(1 << 18, '\0');
    while (stream) {
        stream.read(block.data(), std::ssize(block));
        XXH3_128bits_update(state.get(), block.data(), stream.gcount());
    }
    return stream.eof() ? hexadecimal(XXH3_128bits_digest(state.get())) : std::string();
}

}  // namespace scan2scene
