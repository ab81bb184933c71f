#include "libscan/io/detail/pdal.hpp"

#include <utility>

#include <dlfcn.h>
#include <fmt/format.h>
#include <pdal/PluginManager.hpp>
#include <pdal/StageFactory.hpp>
#include <pdal/Streamable.hpp>
#include <pdal/filters/StreamCallbackFilter.hpp>
#include <pdal/io/LasReader.hpp>
#include <pdal/io/LasWriter.hpp>
#include <pdal/pdal_config.hpp>

#include "libscan/core/error.hpp"
#include "libscan/io/detail/binary.hpp"
#include "libscan/io/detail/child_process.hpp"
#include "libscan/io/detail/limits.hpp"
#include "libscan/io/detail/memory_file.hpp"

namespace scan::io {
namespace {

using Id = pdal::Dimension::Id;

constexpr std::array position_fields{Id::X, Id::Y, Id::Z};
constexpr std::array colour_fields{Id::Red, Id::Green, Id::Blue};
constexpr pdal::point_count_t points_at_a_time = 10'000;

enum class State : std::uint32_t { measured, doubtful, missing };

/// A point as it crosses from the decoder's process.
struct Sample {
    std::array<double, 3> position;
    std::array<float, 3> colour;
    State state;
};

class CloudStage : public pdal::Reader, public pdal::Streamable {
public:
    explicit CloudStage(const Cloud& cloud) : cloud_(cloud) {}

    std::string getName() const override { return "readers.cloud"; }

private:
    void addDimensions(pdal::PointLayoutPtr layout) override {
        layout->registerDims({Id::X, Id::Y, Id::Z, Id::Red, Id::Green, Id::Blue});
    }

    bool processOne(pdal::PointRef& point) override {
        if (next_ == cloud_.points.size()) return false;
        for (int k = 0; k < 3; ++k) {
            point.setField(position_fields[k], cloud_.origin[k] + cloud_.points[next_][k]);
            point.setField(colour_fields[k], cloud_.colours.empty() ? 0 : cloud_.colours[next_][k] * 257);
        }
        ++next_;
        return true;
    }

    const Cloud& cloud_;
    std::size_t next_ = 0;
};

void run(pdal::Stage& last) {
    pdal::FixedPointTable table(points_at_a_time);
    last.prepare(table);
    last.execute(table);
}

pdal::Options writer_options(const std::string& path, const Cloud& cloud, const las::Grid& grid) {
    const las::Header header;
    pdal::Options options;
    options.add("filename", path);
    options.add("compression", "true");
    options.add("minor_version", 2);
    options.add("dataformat_id", cloud.colours.empty() ? 0 : 2);
    options.add("software_id", std::string(header.software.data()));
    options.add("creation_doy", int{header.day_of_year});
    options.add("creation_year", int{header.year});
    for (int k = 0; k < 3; ++k) {
        const char axis = static_cast<char>('x' + k);
        options.add(std::string("scale_") + axis, std::to_string(grid.scale));
        options.add(std::string("offset_") + axis, std::to_string(grid.offset[k]));
    }
    return options;
}

/// It lies beside PDAL's own library, wherever that has been moved.
std::filesystem::path e57_plugin() {
    Dl_info library{};
    dladdr(reinterpret_cast<const void*>(&pdal::Config::versionString), &library);
    return std::filesystem::path(library.dli_fname ? library.dli_fname : "").parent_path() /
           "libpdal_plugin_reader_e57.so";
}

/// E57 marks a point 1 if only its direction is sure, and 2 if nothing is. A direction is of use only with a range.
State state_of(const pdal::PointRef& point) {
    const int mark = point.hasDim(Id::Omit) ? point.getFieldAs<int>(Id::Omit) : 0;
    if (mark == 0) return State::measured;
    const bool has_range = point.hasDim(Id::SphericalRange) && point.getFieldAs<double>(Id::SphericalRange) > 0;
    return mark == 1 && has_range ? State::doubtful : State::missing;
}

void send_points(pdal::Stage& reader, const ChildProcess::Send& send) {
    std::vector<Sample> samples;
    pdal::StreamCallbackFilter sink;
    sink.setInput(reader);
    sink.setCallback([&](pdal::PointRef& point) {
        Sample& sample = samples.emplace_back();
        for (int k = 0; k < 3; ++k) {
            sample.position[k] = point.getFieldAs<double>(position_fields[k]);
            if (point.hasDim(Id::Red)) sample.colour[k] = point.getFieldAs<std::uint16_t>(colour_fields[k]);
        }
        sample.state = state_of(point);
        if (samples.size() == points_at_a_time) send(bytes_of(std::exchange(samples, {})));
        return true;
    });
    run(sink);
    send(bytes_of(samples));
}

void decode(const std::string& path, PdalFormat format, const ChildProcess::Send& send) {
    pdal::Options options;
    options.add("filename", path);
    if (format == PdalFormat::laz) {
        options.add("nosrs", true);
        options.add("threads", 2);
        pdal::LasReader reader;
        reader.setOptions(options);
        return send_points(reader, send);
    }
    pdal::StageFactory factory;
    pdal::Stage* reader =
        pdal::PluginManager<pdal::Stage>::loadPlugin(e57_plugin()) ? factory.createStage("readers.e57") : nullptr;
    if (!reader)
        throw InputError(e57_plugin().string() + ": PDAL's E57 plugin cannot be loaded; install scan2scene again");
    reader->setOptions(options);
    send_points(*reader, send);
}

}  // namespace

void read_with_pdal(Source& source, PdalFormat format, Reading& reading,
                    const std::function<void(const Eigen::Vector3d&)>& check) {
    const std::string path = source.handle();
    ChildProcess child(source, format == PdalFormat::laz ? "LAZ" : "E57", source.size(),
                       [&](const ChildProcess::Send& send) { decode(path, format, send); });
    std::uint64_t found = 0;
    std::uint64_t doubtful = 0;
    for (std::string message = child.receive(); !message.empty(); message = child.receive()) {
        for (const Sample& sample : load_all<Sample>(message)) {
            const Eigen::Vector3d position(sample.position.data());
            if (check) check(position);
            doubtful += sample.state == State::doubtful;
            if (sample.state == State::missing) {
                reading.points.drop();
            } else {
                reading.points.add(position, Vec3(sample.colour.data()));
            }
        }
        found += message.size() / sizeof(Sample);
        source.check_limit(found, std::min(limits::points, limits::expansion * source.size()), "points");
    }
    if (doubtful > 0) {
        reading.warn(
            source,
            fmt::format("the scanner marked the range of {} points as unreliable, and they are kept; if they show as "
                        "false surfaces, export it without invalid points",
                        fmt::group_digits(doubtful)));
    }
}

void write_laz_with_pdal(OutputFile& output, const Cloud& cloud, const las::Grid& grid) {
    constexpr std::size_t piece_bytes = 1U << 20;
    const MemoryFile file;
    try {
        CloudStage points(cloud);
        pdal::LasWriter writer;
        writer.setOptions(writer_options(file.path(), cloud, grid));
        writer.setInput(points);
        run(writer);
    } catch (const pdal::pdal_error& error) {
        throw MachineError(std::string("cannot compress the points: ") + error.what() + "; write LAS instead");
    }
    file.append(" ");  // PDAL does not tell if it ran out of room; this does.
    Source compressed{std::filesystem::path(file.path())};
    while (compressed.remaining() > 1)
        output.write(compressed.take(std::min<std::uint64_t>(piece_bytes, compressed.remaining() - 1)));
}

}  // namespace scan::io
