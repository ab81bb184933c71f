#include <fmt/format.h>

#include "pipelines/report/page/html.hpp"
#include "pipelines/report/page/sections.hpp"
#include "pipelines/support/wording.hpp"

namespace scan2scene {
namespace {

std::string_view heading_of(Code code) {
    switch (code) {
        case Code::zone_off_floor:
            return "No floor to stand on";
        case Code::zone_unreachable:
            return "No way through";
        case Code::tag_missing:
            return "A place is missing";
        case Code::goal_impossible:
            return "A job cannot be done";
        case Code::undecided:
            return "Not proved either way";
        case Code::deadlock:
            return "Waiting for each other";
        case Code::starvation:
            return "A need goes unmet";
        case Code::wait_too_long:
            return "The queue is too long";
        case Code::overlap:
            return "Two things in one place";
        case Code::over_budget:
            return "Over budget";
        case Code::mesh_defect:
            return "A flaw in the mesh";
        case Code::floor_guessed:
            return "Floor that was not scanned";
    }
    return {};
}

/// A message may start with a user's name, whose case is theirs.
bool starts_with_article(std::string_view message) {
    return message.starts_with("the ") || message.starts_with("a ") || message.starts_with("an ");
}

/// With a full stop, and with the commands between backticks as code.
std::string sentence(std::string text, bool needs_capital) {
    if (text.empty()) return text;
    if (needs_capital && text[0] >= 'a' && text[0] <= 'z') text[0] += 'A' - 'a';
    std::string markup = html::escaped(text) + (text.ends_with('.') || text.ends_with('?') ? "" : ".");
    for (std::size_t open = markup.find("`scan2scene"); open != std::string::npos; open = markup.find("`scan2scene")) {
        const std::size_t close = markup.find('`', open + 1);
        if (close == std::string::npos) break;
        markup.replace(close, 1, "</code>").replace(open, 1, "<code>");
    }
    return markup;
}

std::string finding_item(const std::vector<Finding>& findings, std::size_t index) {
    const Finding& finding = findings[index];
    const bool repeats_remedy = index > 0 && findings[index - 1].remedy == finding.remedy;
    std::string source = name(finding.code);
    if (!finding.file.empty()) source += " · " + std::filesystem::path(finding.file).filename().string();
    if (!finding.file.empty() && finding.line > 0) source += fmt::format(":{}", finding.line);
    if (finding.seed) source += fmt::format(" · seed {}", *finding.seed);
    return fmt::format(R"(<li><button type="button" class="finding" data-finding="{0}" disabled>)"
                       R"(<span class="pin {2}">{1}</span><strong>{3} <em class="{2}">{2}</em></strong>)"
                       R"(<span class="message">{4}</span><span class="remedy">{5}</span><small>{6}</small>)"
                       "</button></li>",
                       index, index + 1, name(finding.severity), heading_of(finding.code),
                       sentence(finding.message, starts_with_article(finding.message)),
                       sentence(repeats_remedy ? "" : finding.remedy, true), html::escaped(source));
}

std::string_view headline_of(const Report& report, const Survey& survey) {
    if (!survey.is_checked) return "Draw the zones on this scan";
    if (!report.ok()) return "This layout does not work yet";
    // An error that the layout has turned into a warning still stops somebody.
    const auto is_grave = [](const Finding& finding) { return default_severity(finding.code) == Severity::error; };
    if (std::ranges::any_of(report.findings, is_grave)) return "This layout passes, with reservations";
    return report.shift ? "Every agent can do its job here" : "This scene has no errors";
}

std::string summary_of(const Report& report, const Survey& survey) {
    if (!survey.is_checked) {
        return R"(Use <a href="#editor">the editor</a> below, save its YAML as your layout, and run )"
               "<code>scan2scene build</code> for a verdict.";
    }
    std::string text = "The checks gave " + tally_of(report);
    if (report.strict && report.count(Severity::warning) > 0) text += ", and were set to fail on warnings too";
    if (!report.shift) return text + ". No shift was run.";
    return fmt::format("{}. They include {} of {}.", text, counted(report.shift->runs, "simulated shift"),
                       duration_text(report.shift->seconds));
}

std::string key_figures(const Validation& validation) {
    const auto entry = [](std::string_view term, const std::string& value) {
        return fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", term, value);
    };
    std::string figures = entry("Zones", with_commas(validation.world.zones.size()));
    if (!validation.navmesh.triangles.empty()) {
        figures += entry("Walkable floor", with_commas(std::llround(scan::area(validation.navmesh))) + " m²");
    }
    if (const auto& shift = validation.report.shift) {
        double agents = 0;
        double longest = 0;
        for (const RoleFigures& role : shift->roles) agents += static_cast<double>(role.agents) / shift->runs;
        for (const PlaceFigures& tag : shift->tags) longest = std::max(longest, tag.max_wait);
        figures += entry("Agents a shift", with_commas(std::llround(agents)));
        figures += entry("Longest wait", duration_text(longest));
    }
    return figures;
}

}  // namespace

std::string duration_text(double seconds) {
    const long long whole = std::llround(seconds);
    const long long minutes = std::llround(seconds / 60);
    if (whole < 60) return fmt::format("{} s", whole);
    if (whole < 600 && whole % 60 != 0) return fmt::format("{} min {} s", whole / 60, whole % 60);
    if (minutes < 60) return fmt::format("{} min", minutes);
    return minutes % 60 == 0 ? fmt::format("{} h", minutes / 60)
                             : fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

std::string_view verdict_word(const Report& report, const Survey& survey) {
    return !survey.is_checked ? "unchecked" : report.ok() ? "passed" : "failed";
}

std::string verdict_section(const Validation& validation, const Survey& survey) {
    const Report& report = validation.report;
    return fmt::format(R"(<header id="verdict" class="{0}"><div><p class="file"><span class="badge">{0}</span>{1}</p>)"
                       R"(<h1>{2}</h1><p>{3}</p></div><dl>{4}</dl></header>)",
                       verdict_word(report, survey), html::escaped(survey.title), headline_of(report, survey),
                       summary_of(report, survey), key_figures(validation));
}

std::string findings_section(const Report& report) {
    if (report.findings.empty()) return {};
    const std::size_t listed = std::min(report.findings.size(), most_page_findings);
    std::string items;
    for (std::size_t i = 0; i < listed; ++i) items += finding_item(report.findings, i);
    if (listed < report.findings.size()) {
        items += fmt::format(R"(<li class="note">report.json has {} more.</li>)",
                             with_commas(report.findings.size() - listed));
    }
    return fmt::format(R"(<section id="findings" aria-label="Findings"><ol>{}</ol></section>)", items);
}

}  // namespace scan2scene
