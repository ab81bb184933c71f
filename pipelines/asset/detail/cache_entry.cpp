#include "pipelines/asset/detail/cache_entry.hpp"

#include <cstring>
#include <stdexcept>

#include "pipelines/asset/detail/digest.hpp"

namespace scan2scene {
namespace {

template <class T, class... Types>
concept OneOf = (std::is_same_v<std::remove_const_t<T>, Types> || ...);

/// Stored as its bytes: it has no pointer and no padding.
template <class T>
concept Plain =
    std::is_scalar_v<T> ||
    OneOf<T, scan::Vec3, scan::Rgb, scan::Triangle, scan::CornerUvs, scan::Gap, Eigen::Vector3d, scan::Transform>;

/// The one list of each type's fields, for writing and for reading.
template <class Archive, class T>
void visit_fields(Archive& archive, T& item) {
    if constexpr (OneOf<T, scan::Texture>) {
        archive(item.format, item.width, item.height, item.bytes);
    } else if constexpr (OneOf<T, scan::Material>) {
        archive(item.name, item.colour, item.texture, item.normal_map);
    } else if constexpr (OneOf<T, scan::Mesh>) {
        archive(item.origin, item.vertices, item.colours, item.triangles, item.uvs, item.material_ids, item.filled,
                item.materials);
    } else if constexpr (OneOf<T, StageTime>) {
        archive(item.stage, item.seconds);
    } else {
        archive(item.mesh, item.lods, item.collision, item.colliders, item.transform, item.isolated, item.has_floor,
                item.points_in, item.triangles_in, item.error, item.gaps, item.warnings, item.seconds);
    }
}

using SharedTexture = std::shared_ptr<const scan::Texture>;

class Writer {
public:
    void operator()(const auto&... items) { (put(items), ...); }

    std::string bytes;

private:
    template <class T>
    void put(const T& item) {
        if constexpr (Plain<T>) {
            bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
        } else if constexpr (OneOf<T, SharedTexture>) {
            put_shared(item);
        } else if constexpr (std::ranges::range<T>) {
            put(item.size());
            for (const auto& element : item) put(element);
        } else {
            visit_fields(*this, item);
        }
    }

    /// By its place among those met so far, and in full the first time.
    void put_shared(const SharedTexture& texture) {
        const std::size_t place = std::ranges::find(textures_, texture) - textures_.begin();
        put(place);
        if (place < textures_.size()) return;
        textures_.push_back(texture);
        put(*texture);
    }

    std::vector<SharedTexture> textures_{nullptr};
};

/// Throws std::out_of_range if the bytes end early.
class Reader {
public:
    explicit Reader(std::string_view bytes) : bytes_(bytes) {}

    void operator()(auto&... items) { (get(items), ...); }

private:
    template <class T>
    void get(T& item) {
        if constexpr (Plain<T>) {
            require(sizeof item);
            std::memcpy(static_cast<void*>(&item), bytes_.data(), sizeof item);
            bytes_.remove_prefix(sizeof item);
        } else if constexpr (OneOf<T, SharedTexture>) {
            get_shared(item);
        } else if constexpr (std::ranges::range<T>) {
            std::size_t size = 0;
            get(size);
            require(size);
            item.resize(size);
            for (auto& element : item) get(element);
        } else {
            visit_fields(*this, item);
        }
    }

    void get_shared(SharedTexture& texture) {
        std::size_t place = 0;
        get(place);
        if (place == textures_.size()) {
            auto fresh = std::make_shared<scan::Texture>();
            get(*fresh);
            textures_.push_back(std::move(fresh));
        }
        texture = textures_.at(place);
    }

    void require(std::size_t size) const {
        if (size > bytes_.size()) throw std::out_of_range("the cache entry ends early");
    }

    std::string_view bytes_;
    std::vector<SharedTexture> textures_{nullptr};
};

}  // namespace

std::string encode_entry(const CacheEntry& entry) {
    Writer writer;
    writer(entry.stamp, entry.files, entry.asset);
    writer.bytes += digest(writer.bytes);
    return std::move(writer.bytes);
}

std::optional<CacheEntry> decode_entry(std::string_view bytes, std::string_view stamp) {
    if (bytes.size() < digest_length) return std::nullopt;
    const std::string_view body = bytes.substr(0, bytes.size() - digest_length);
    if (digest(body) != bytes.substr(body.size())) return std::nullopt;
    try {
        Reader reader(body);
        CacheEntry entry;
        reader(entry.stamp);
        if (entry.stamp != stamp) return std::nullopt;
        reader(entry.files, entry.asset);
        return entry;
    } catch (const std::out_of_range&) {
        return std::nullopt;
    }
}

}  // namespace scan2scene
