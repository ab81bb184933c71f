#include <fmt/format.h>

#include "libscan/io/detail/binary.hpp"
#include "libscan/io/detail/las/header.hpp"
#include "libscan/io/detail/pdal.hpp"
#include "libscan/io/detail/readers.hpp"
#include "libscan/io/limits.hpp"

// The header must be checked before PDAL trusts it, and that leaves only rows of whole numbers to an uncompressed file.
namespace scan::io {
namespace {

using las::Header;

struct PointFormat {
    std::size_t least_bytes;
    std::size_t colour_byte;  ///< 0 if it has no colour.
};

constexpr std::array<PointFormat, 11> point_formats{
    {{20, 0}, {28, 0}, {26, 20}, {34, 28}, {57, 0}, {63, 28}, {30, 0}, {36, 30}, {38, 30}, {59, 0}, {67, 30}}};

template <class T>
T load_at(const Source& source, std::uint64_t position) {
    std::array<char, sizeof(T)> bytes{};
    source.copy(position, bytes.size(), bytes.data());
    return load<T>(bytes.data());
}

std::uint64_t count_points(const Source& source, const Header& header) {
    constexpr std::uint64_t long_count_byte = 247;
    if (header.minor_version < 4 || header.header_bytes < long_count_byte + 8) return header.points;
    const auto count = load_at<std::uint64_t>(source, long_count_byte);
    return count > 0 ? count : header.points;
}

void read_rows(Source& source, PointSink& sink, const Header& header, PointSink::Layout layout,
               std::size_t colour_byte) {
    source.go_to({header.first_point_byte});
    const std::uint64_t room = source.remaining() / header.point_bytes;
    if (layout.count > room) source.fail_short(layout.count, room, "points");
    sink.start(source, layout);
    const auto vector = [](std::array<double, 3> values) { return Eigen::Array3d(values.data()); };
    const Eigen::Array3d scale = vector(load_at<std::array<double, 3>>(source, offsetof(Header, scale)));
    const Eigen::Array3d offset = vector(load_at<std::array<double, 3>>(source, offsetof(Header, offset)));
    if (!(scale.abs() > 0).all() || !(scale + offset).allFinite())
        source.fail_damaged("its header's scale or offset is not a usable number");
    for (std::uint64_t i = 0; i < layout.count; ++i) {
        const char* row = source.take(header.point_bytes).data();
        const auto [x, y, z] = load<std::array<std::int32_t, 3>>(row);
        const auto [red, green, blue] = load<std::array<std::uint16_t, 3>>(row + colour_byte);
        sink.add(Eigen::Array3d(x, y, z) * scale + offset, Vec3(red, green, blue));
    }
}

void read_compressed(Source& source, Reading& reading, const Header& header, PointSink::Layout layout) {
    const std::uint64_t count = layout.count;
    // The table of chunks comes last, so a file that was cut short lacks it.
    const auto table = load_at<std::int64_t>(source, header.first_point_byte);
    if (table > 0 && static_cast<std::uint64_t>(table) + 8 > source.size())
        source.fail_short(table + 8ULL, source.size(), "bytes");
    if (count > limits::expansion * source.size()) {
        source.fail_damaged(fmt::format("the header promises {} points, which {} bytes cannot hold",
                                        fmt::group_digits(count), fmt::group_digits(source.size())));
    }
    layout.count = std::min(count, source.size());
    reading.points.start(source, layout);
    const std::uint64_t found = read_with_pdal(source, PdalFormat::laz, reading);
    if (found < count) source.fail_short(count, found, "points");
}

}  // namespace

void read_las(Source& source, Reading& reading) {
    constexpr std::uint8_t compression_bits = 0xC0;
    const auto header = load_at<Header>(source, 0);
    const std::size_t format = header.point_format & ~compression_bits;
    if (header.major_version != 1 || format >= point_formats.size() ||
        header.point_bytes < point_formats[format].least_bytes || header.first_point_byte < sizeof(Header)) {
        source.fail_damaged("its LAS header is damaged");
    }
    const std::size_t colour_byte = point_formats[format].colour_byte;
    const PointSink::Layout layout{
        .count = count_points(source, header), .colours = colour_byte > 0, .least_white = 255, .black_is_blank = true};
    reading.up_hint = Axis::z;
    if (layout.count == 0) return;
    if (header.point_format & compression_bits) {
        reading.format = "LAZ";
        read_compressed(source, reading, header, layout);
    } else {
        read_rows(source, reading.points, header, layout, colour_byte);
    }
}

}  // namespace scan::io
