#pragma once

#include <string>

#include "libscan/core/image.hpp"

namespace scan {

/// By the first bytes alone.
[[nodiscard]] bool is_jpeg_or_png(std::string_view bytes);

/// Checks that `bytes` are a whole JPEG or PNG file within the size limit, without decoding it. Throws InputError,
/// whose message lacks the file's name.
[[nodiscard]] Texture make_texture(std::string bytes);

/// Transparency is dropped. Throws InputError for a damaged image; the message lacks the file's name.
[[nodiscard]] Image decode(const Texture& texture);

struct JpegOptions {
    int quality = 90;         ///< From 1 to 100.
    bool full_colour = true;  ///< False halves the resolution of hue, for a smaller file.
};

[[nodiscard]] Texture encode_jpeg(const Image& image, const JpegOptions& options = {});
[[nodiscard]] Texture encode_png(const Image& image);

}  // namespace scan
