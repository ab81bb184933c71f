#pragma once

#include <gmock/gmock.h>

#include "libscan/io/write.hpp"
#include "tests/support/program.hpp"
#include "tests/support/shapes.hpp"

namespace scan2scene::test {

/// Two rooms of 4 x 4 m with a door between them, in which fitters work at a bench and at a drill.
class Workshop : public testing::Test {
protected:
    Workshop() { scan::write_mesh(folder / "crate.glb", box_mesh({-0.5F, 0, -0.5F}, {0.5F, 1.2F, 0.5F})); }

    /// Builds into "out". The zones are on lines 5 and 6, and the agents on line 8.
    Ran build(const std::vector<std::string>& flags = {"--json"}) {
        folder.write("crew.goap", behaviour);
        folder.write("layout.yaml",
                     "shell:\n  floor: [[0, 0], [8, 0], [8, 4], [0, 4]]\n"
                     "  walls: [{from: [4, 0], to: [4, 4], doors: [{at: 2, " +
                         door +
                         "}]}]\n"
                         "zones:\n  - {name: bench, tag: Bench, at: [1, 2]}\n  - {" +
                         drill +
                         "}\n"
                         "behaviour: crew.goap\nagents: [{role: Fitter, count: 3}" +
                         more_agents +
                         "]\n"
                         "checks: {runs: 2, " +
                         checks + "}\n" + more);
        std::vector<std::string> arguments{"build", "layout.yaml", "-o", "out"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        return run(folder, arguments);
    }

    [[nodiscard]] Json stored(std::string_view name) const { return Json::parse(folder.read(name)); }

    /// The run's first finding of that code.
    static Json finding(const Ran& ran, std::string_view code, int status = 1) {
        EXPECT_EQ(ran.status, status) << ran.out << ran.err;
        const Json report = ran.json();
        for (const Json& found : report.at("findings")) {
            if (found["code"] == code) return found;
        }
        throw std::runtime_error("no such finding in " + ran.out);
    }

    static void expect_clean(const Ran& ran) {
        EXPECT_EQ(ran.status, 0) << ran.err;
        EXPECT_EQ(ran.json().at("findings"), Json::array());
    }

    static Eigen::Vector3d point(const Json& json) {
        return {json.at(0).get<double>(), json.at(1).get<double>(), json.at(2).get<double>()};
    }

    TempDir folder;
    std::string door = "width: 0.9";
    std::string drill = "name: drill, tag: Drill, at: [7, 2]";
    std::string more_agents;
    std::string checks = "shift: 2h";
    std::string more;
    std::string behaviour = R"(
VariableList Cut; Done;
Action Saw At Bench Duration 5min Effects Cut = true;
Action Bore At Drill Duration 2min Requirements Cut == true; Effects Done = true; Cut = false;
Goal Job Repeat Sets Done = false; Wants Done == true;
Role Fitter Actions Saw, Bore; Goals Job;
)";
};

}  // namespace scan2scene::test
