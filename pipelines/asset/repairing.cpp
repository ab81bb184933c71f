#include "pipelines/asset/repairing.hpp"

#include <ranges>

#include <fmt/format.h>

#include "pipelines/support/wording.hpp"

namespace scan2scene {

scan::RepairOptions repair_options(const RepairFlags& flags) {
    scan::RepairOptions options{.weld = flags.weld.value_or(0),
                                .min_piece = flags.min_piece,
                                .dissolve = !flags.no_dissolve.value_or(false),
                                .untangle = flags.untangle.value_or(false),
                                .mend = !flags.no_mend.value_or(false),
                                .orient = !flags.no_orient.value_or(false),
                                .max_hole = flags.max_hole};
    if (flags.smooth.value_or(flags.smooth_passes.has_value())) {
        options.smooth = scan::SmoothOptions{.passes = flags.smooth_passes.value_or(scan::SmoothOptions().passes)};
    }
    if (flags.flatten.value_or(flags.flatten_within.has_value()))
        options.flatten = scan::FlattenOptions{.within = flags.flatten_within};
    if (flags.wrap.value_or(flags.wrap_gap.has_value())) options.wrap = scan::WrapOptions{.gap = flags.wrap_gap};
    if (flags.remesh.value_or(flags.remesh_edge.has_value()))
        options.remesh = scan::RemeshOptions{.edge = flags.remesh_edge};
    return options;
}

Json json_gaps(const std::vector<scan::Gap>& gaps) {
    Json list = Json::array();
    for (const scan::Gap& gap : gaps) {
        list.push_back({{"position", json_point(gap.position, 3)},
                        {"width", rounded(gap.width, 3)},
                        {"area", rounded(gap.area, 5)}});
    }
    return list;
}

std::string describe_gaps(const std::vector<scan::Gap>& gaps) {
    constexpr std::size_t most_shown = 5;
    if (gaps.empty()) return {};
    std::string text =
        fmt::format("{} left open; rescan any that is no doorway or window:\n", counted(gaps.size(), "gap"));
    for (const scan::Gap& gap : gaps | std::views::take(most_shown)) {
        text += fmt::format("  {:.2f} m wide at ({:.2f}, {:.2f}, {:.2f})\n", gap.width, rounded(gap.position.x(), 2),
                            rounded(gap.position.y(), 2), rounded(gap.position.z(), 2));
    }
    if (gaps.size() > most_shown)
        text += fmt::format("  and {} smaller, which --json lists\n", gaps.size() - most_shown);
    return text;
}

}  // namespace scan2scene
