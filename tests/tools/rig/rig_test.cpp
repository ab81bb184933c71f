#include <gmock/gmock.h>

#include "libscan/core/error.hpp"
#include "libscan/io/read.hpp"
#include "libscan/io/write.hpp"
#include "libscan/rig/mannequin.hpp"
#include "pipelines/asset/people/agent_model.hpp"
#include "pipelines/asset/people/joints_file.hpp"
#include "pipelines/asset/people/person.hpp"
#include "tests/support/people.hpp"
#include "tests/support/program.hpp"
#include "tests/support/shapes.hpp"

namespace scan2scene::test {
namespace {

using scan::Joint;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<std::string> clip_names(const scan::Scene& scene) {
    std::vector<std::string> names;
    names.reserve(scene.clips.size());
    for (const scan::Clip& clip : scene.clips) names.push_back(clip.name);
    return names;
}

TEST(RigCommand, RigsAScanAlikeOnAnyNumberOfThreads) {
    const TempDir folder;
    scan::write_mesh(folder / "scan.ply", make_person({.noise = 0.002F, .holes = 3}).mesh);
    const std::string clip = source_file("tests/fuzz/seeds/bvh/signal.bvh");
    const Ran ran = run(folder, {"rig", "scan.ply", "-o", "a.glb", "--clip", clip, "--speed", "1.1", "--json",
                                 "--write-joints", "joints.yaml"});
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_EQ(ran.json()["walk_speed"], 1.1);
    EXPECT_EQ(ran.json()["kept_skin"], false);
    EXPECT_NEAR(read_joints_file(folder / "joints.yaml")[Joint::left_hand]->x(),
                ran.json()["joints"]["LeftHand"][0].get<double>(), 1e-3);

    scan::Scene model = scan::read_scene(folder / "a.glb");
    EXPECT_THAT(clip_names(model), ElementsAre("signal", "idle", "walk", "work"));
    EXPECT_LT(foot_slide(model, *find_clip(model.clips, "walk"), 1.1), 0.03);
    ASSERT_EQ(
        run(folder, {"rig", "scan.ply", "-o", "b.glb", "--clip", clip, "--speed", "1.1", "--threads", "1"}).status, 0);
    EXPECT_TRUE(folder.read("a.glb") == folder.read("b.glb"));
}

TEST(RigCommand, KeepsTheSkinAndClipsOfARiggedModel) {
    const TempDir folder;
    scan::Scene own = scan::make_mannequin({});
    own.clips = scan::make_clips(own, {.speed = 0.9});
    own.clips[0].name = "wave";
    own.clips[1].name = "Walk";
    scan::write_scene(folder / "own.glb", own);
    for (const char* output : {"kept.glb", "kept.fbx"}) {
        const Ran ran = run(folder, {"rig", "own.glb", "-o", output, "--json"});
        ASSERT_EQ(ran.status, 0) << ran.err;
        EXPECT_EQ(ran.json()["kept_skin"], true);
        EXPECT_EQ(ran.json()["walk_speed"], 0.9);
        EXPECT_THAT(clip_names(scan::read_scene(folder / output)), ElementsAre("wave", "Walk", "work", "idle"));

        Progress quiet;
        AgentModel agent = read_agent_model(folder / output, 1.4, quiet);
        EXPECT_THAT(clip_names(agent.scene), ElementsAre("wave", "walk", "work", "idle"));
        EXPECT_NEAR(agent.walk_speed, 0.9, 0.01);
        EXPECT_LT(foot_slide(agent.scene, agent.scene.clips[1], agent.walk_speed), 0.03);
    }
    const Ran corrected =
        run(folder, {"rig", "own.glb", "-o", "x.glb", "--joints", source_file("tests/samples/v1/joints.yaml")});
    EXPECT_EQ(corrected.status, 2);
    EXPECT_THAT(corrected.err, HasSubstr("--refit"));
}

TEST(RigCommand, SaysWhatIsWrongAndWritesNothing) {
    const TempDir folder;
    scan::write_mesh(folder / "crate.glb", box_mesh({0, 0, 0}, {0.6F, 1.8F, 0.5F}));
    folder.write("cut.bvh", "HIERARCHY\nROOT Hips\n{");
    const std::vector<std::tuple<std::vector<std::string>, int, std::string>> cases{
        {{"rig", "crate.glb", "-o", "x.glb"}, 1, "crate.glb: this is not a standing person"},
        {{"rig", "crate.glb", "-o", "x.ply"}, 2, "x.ply"},
        {{"rig", "crate.glb", "-o", "crate.glb"}, 2, "crate.glb"},
        {{"rig", "crate.glb", "-o", "x.glb", "--write-joints", "x.glb"}, 2, ".yaml"},
        {{"rig", "crate.glb", "-o", "x.glb", "--clip", "cut.bvh"}, 2, "cut.bvh:3"},
        {{"rig", "crate.glb", "-o", "x.glb", "--clip", "none.fbx"}, 2, "none.fbx"}};
    for (const auto& [arguments, status, message] : cases) {
        const Ran ran = run(folder, arguments);
        EXPECT_EQ(ran.status, status) << ran.err;
        EXPECT_THAT(ran.err, HasSubstr(message));
        EXPECT_FALSE(std::filesystem::exists(folder / "x.glb"));
    }
}

TEST(JointsFile, OpensVersionOne) {
    const auto joints = read_joints_file(source_file("tests/samples/v1/joints.yaml"));
    EXPECT_EQ(joints[Joint::left_fore_arm], scan::Vec3(0.4F, 1.2F, -0.01F));
    EXPECT_EQ(joints[Joint::right_leg], scan::Vec3(-0.12F, 0.47F, 0.02F));
    EXPECT_EQ(std::ranges::count_if(joints.values, [](const auto& joint) { return joint.has_value(); }), 2);
}

TEST(JointsFile, NamesTheLineAndTheFault) {
    const TempDir folder;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Hips: [0, 1, 0]\nLeftFroeArm: [0, 1, 0]", ":2: unknown joint \"LeftFroeArm\"; did you mean \"LeftForeArm\"?"},
        {"right_knee: [0, 1, 0]", "did you mean \"RightLeg\"?"},
        {"Hips: [0, 1]", ":1: Hips needs x, y and z"},
        {"Hips: [0, high, 0]", "high"},
        {"Hips: [0, 1, 0]\nHips: [0, 1, 0]", ":2: Hips is given twice"},
        {"", "gives no joint"},
        {"version: 2", "only version 1"},
        {"- Hips", "expected joints by name"},
        {"joints:\n\tHips: [0, 1, 0]", ":2: "}};
    for (const auto& tried : cases) {
        EXPECT_THAT([&] { (void)read_joints_file(folder.write("joints.yaml", tried.first)); },
                    ThrowsMessage<scan::InputError>(HasSubstr(tried.second)));
    }
}

TEST(AgentModel, MannequinsWearTheirRolesColours) {
    const AgentModel model = mannequin_model(role_colour(3), 1.2);
    EXPECT_EQ(model.scene.meshes.at(0).materials.at(0).colour, role_colour(3));
    EXPECT_THAT(clip_names(model.scene), ElementsAre("idle", "walk", "work"));
    EXPECT_LT(foot_slide(model.scene, model.scene.clips[1], model.walk_speed), 0.015);
    for (std::size_t role = 0; role < 30; ++role) {
        for (std::size_t other = 0; other < role; ++other) EXPECT_NE(role_colour(role), role_colour(other));
    }
}

}  // namespace
}  // namespace scan2scene::test
