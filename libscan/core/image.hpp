#pragma once

#include <string>
#include <vector>

#include "libscan/core/geometry.hpp"

namespace scan {

/// Rows from the top down, with no padding.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Rgb> pixels;

    [[nodiscard]] Rgb& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    [[nodiscard]] const Rgb& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

enum class ImageFormat { jpeg, png };

/// An image as its file holds it, so that it passes through stages with no loss and no decoding.
struct Texture {
    ImageFormat format = ImageFormat::jpeg;
    int width = 0;
    int height = 0;
    std::string bytes;
};

}  // namespace scan
