#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pipelines/asset/asset.hpp"

namespace scan2scene {

struct CacheEntry {
    std::string stamp;               ///< What it was made from, and by.
    std::vector<std::string> files;  ///< The scans, as the warnings name them.
    Asset asset;
};

/// Every field exactly, as this machine holds it, and then a digest. It is no format for exchange.
[[nodiscard]] std::string encode_entry(const CacheEntry& entry);

/// Nothing if the bytes are damaged or have another stamp.
[[nodiscard]] std::optional<CacheEntry> decode_entry(std::string_view bytes, std::string_view stamp);

}  // namespace scan2scene
