#include "pipelines/asset/people/agent_model.hpp"

#include "libscan/rig/clips.hpp"
#include "libscan/rig/mannequin.hpp"
#include "pipelines/asset/people/person.hpp"

namespace scan2scene {

scan::Rgb role_colour(std::size_t role) {
    static constexpr std::array<scan::Rgb, 10> colours{{{36, 113, 200},
                                                        {240, 140, 24},
                                                        {30, 158, 116},
                                                        {200, 84, 156},
                                                        {232, 204, 48},
                                                        {96, 190, 232},
                                                        {204, 62, 48},
                                                        {122, 88, 196},
                                                        {140, 178, 54},
                                                        {146, 102, 66}}};
    // Each further round of the list is darker.
    const std::size_t round = role / colours.size();
    scan::Rgb colour = colours[role % colours.size()];
    for (std::uint8_t& level : colour) level = static_cast<std::uint8_t>(level * std::size_t{2} / (2 + round));
    return colour;
}

AgentModel mannequin_model(scan::Rgb colour, double speed) {
    AgentModel model{.scene = scan::make_mannequin(colour), .walk_speed = speed};
    model.scene.clips = scan::make_clips(model.scene, {.speed = speed});
    return model;
}

AgentModel read_agent_model(const std::filesystem::path& file, double speed, Progress& progress) {
    constexpr std::size_t crowd_triangles = 20'000;
    constexpr double slowest_walk = 0.05;
    const PersonOptions options{.rig = {.triangles = crowd_triangles}, .built_in = {.speed = speed}};
    AgentModel model{.scene = animate_person(file, options, progress).rigged.model};
    for (const char* name : {"idle", "walk", "work"}) {
        scan::Clip& clip = *find_clip(model.scene.clips, name);
        clip = scan::in_place(model.scene, clip);
        clip.name = name;
    }
    model.walk_speed = scan::ground_speed(model.scene, *find_clip(model.scene.clips, "walk"));
    if (model.walk_speed < slowest_walk) {
        progress.warn(file.string() +
                      ": its clip \"walk\" takes no steps forward, so the feet will slide; rename that clip");
        model.walk_speed = speed;
    }
    return model;
}

}  // namespace scan2scene
