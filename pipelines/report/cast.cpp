#include "pipelines/report/cast.hpp"

namespace scan2scene {
namespace {

/// The position of `item` in `list`, which gains it if it is new.
template <class Item>
std::size_t place_in(std::vector<Item>& list, const Item& item) {
    const std::size_t place = std::ranges::find(list, item) - list.begin();
    if (place == list.size()) list.push_back(item);
    return place;
}

}  // namespace

Cast make_cast(const World& world) {
    Cast cast;
    std::vector<std::string> roles;
    for (const AgentGroup& group : world.agents) {
        cast.of_group.push_back(
            place_in(cast.looks, {group.role, role_colour(place_in(roles, group.role)), group.model}));
    }
    return cast;
}

AgentModel model_of(const Look& look, const Validation& validation) {
    const auto own = validation.models.find(look.model);
    return own != validation.models.end() ? own->second : mannequin_model(look.colour, validation.world.walker.speed);
}

}  // namespace scan2scene
