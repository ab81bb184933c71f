#include "goap/runtime.hpp"

#include <map>
#include <random>

#include <gmock/gmock.h>

#include "tests/libgoap/agents/sites.hpp"

namespace goap::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Lines = std::vector<std::string>;

/// A host that steps once a second, as a game does, and logs each agent's walks and actions.
class Game {
public:
    Game(std::string_view text, const std::vector<Spot>& spots, std::uint64_t seed = 1)
        : domain(parse_domain(text)), site(street(spots)), runtime(domain, site, {.seed = seed}) {}

    AgentId add(std::string_view role, Index zone = 0, Stay stay = Stay::resident) {
        zones_.push_back(zone);
        logs.emplace_back();
        return runtime.add_agent(role, site.zones[zone].name, stay);
    }

    void run(int seconds) {
        runtime.advance(0);
        obey();
        for (int second = 0; second < seconds; ++second) {
            runtime.advance(1);
            obey();
        }
    }

    const Domain domain;
    const Site site;
    Runtime runtime;
    std::vector<Lines> logs;

private:
    void obey() {
        for (;;) {
            while (const std::optional<Order> order = runtime.take_order()) note(*order);
            const auto due =
                std::ranges::find_if(arrivals_, [&](const auto& entry) { return entry.second <= runtime.now(); });
            if (due == arrivals_.end()) return;
            const AgentId agent = due->first;
            arrivals_.erase(due);
            zones_[agent] = runtime.order(agent).zone;
            runtime.arrived(agent);
        }
    }

    void note(const Order& order) {
        const std::string time = std::to_string(static_cast<int>(runtime.now())) + " ";
        Lines& log = logs[order.agent];
        arrivals_.erase(order.agent);
        if (order.activity == Activity::act) log.push_back(time + domain.actions[*order.action].name);
        if (order.activity == Activity::wait) log.push_back(time + "waits");
        if (order.activity == Activity::gone) log.push_back(time + "gone");
        if (order.activity != Activity::walk) return;
        log.push_back(time + "to " + site.zones[order.zone].name);
        arrivals_[order.agent] = runtime.now() + site.seconds[zones_[order.agent] * site.zones.size() + order.zone];
    }

    std::vector<Index> zones_;
    std::map<AgentId, Seconds> arrivals_;
};

constexpr std::string_view desk_job =
    "VariableList Done; Action Write At Desk Duration 10 Effects Done = true;"
    "Goal Job Wants Done == true; Role Clerk Actions Write; Goals Job;";

TEST(Runtime, AgentsTakeTheNearestFreePlaceThatTheyCanReachAndThenQueueInOrder) {
    Game game(desk_job, {{"door", "Door"}, {"far", "Desk", 8}, {"near", "Desk", 2}, {"cut-off", "Desk", -1}});
    for (int count = 0; count < 4; ++count) game.add("Clerk");
    game.run(40);
    EXPECT_THAT(game.logs,
                ElementsAre(Lines{"0 to near", "2 Write"}, Lines{"0 to far", "8 Write"},
                            Lines{"0 waits", "12 to near", "14 Write"}, Lines{"0 waits", "18 to far", "26 Write"}));
}

TEST(Runtime, APlanPaysForEachWalkFromWhereTheLastOneEnded) {
    Game game(
        "VariableList A; B; Action UseFar At Far Duration 1 Effects A = true; Action UseNear At Near Duration 1 "
        "Effects B = true;"
        "Action Dear Cost 50 Effects B = true; Action Remote Cost 0 At Remote Effects A = true;"
        "Goal G Wants A == true; B == true; Role R Actions UseFar, UseNear, Dear, Remote; Goals G;",
        {{"door", "Door"}, {"far", "Far", 70}, {"near", "Near", 60}, {"remote", "Remote", 200}});
    game.add("R");
    game.run(100);
    EXPECT_THAT(game.logs[0], ElementsAre("0 to near", "60 UseNear", "61 to far", "71 UseFar"));
}

TEST(Runtime, AtEachMakesRounds) {
    Game game(
        "VariableList N; Action Look At each Bay Duration 1 Effects N += 1; Goal G Wants N >= 4; Role R Actions Look; "
        "Goals G;",
        {{"door", "Door"}, {"a", "Bay", 1}, {"b", "Bay", 2}, {"c", "Bay", 4}});
    game.add("R");
    game.run(20);
    EXPECT_THAT(game.logs[0],
                ElementsAre("0 to a", "1 Look", "2 to b", "3 Look", "4 to c", "6 Look", "7 to a", "10 Look"));
}

TEST(Runtime, LevelThenPriorityThenWaitingDecideAndAStrongerGoalWaitsForTheAction) {
    Game game(
        "VariableList A; B; C; D; Action DoA Duration 10 Effects A += 1; Action DoB Duration 10 Effects B = true;"
        "Action DoC Duration 10 Effects C = true; Action DoD Duration 10 Effects D = true;"
        "Goal Long Priority 9 Wants A >= 2; Goal Late Every 2 Wants C == true; Goal Early Every 1 Wants D == true;"
        "Goal Basic Level Safety Every 5 Wants B == true; Role R Actions DoA, DoB, DoC, DoD; Goals Long, Late, Early, "
        "Basic;",
        {{"door", "Door"}});
    game.add("R");
    game.run(60);
    EXPECT_THAT(game.logs[0], ElementsAre("0 DoA", "10 DoB", "20 DoA", "30 DoD", "40 DoC"));
}

TEST(Runtime, AnAgentLeavesAQueueForAStrongerNeed) {
    Game game(std::string(desk_job) +
                  "VariableList Calm; Action Breathe Duration 1 Effects Calm = true; Goal Need Priority 1 Every 3 "
                  "Wants Calm == true;"
                  "Role Nervous Actions Write, Breathe; Goals Job, Need;",
              {{"desk", "Desk"}});
    game.add("Clerk");
    game.add("Nervous");
    game.run(12);
    EXPECT_THAT(game.logs[1], ElementsAre("0 waits", "3 Breathe", "4 waits", "10 Write"));
}

constexpr std::string_view orders =
    "World Orders = 1; VariableList Done; Swept;"
    "Action Make At Bench Duration 10 Requirements Orders > 0; Effects Orders -= 1; Done = true;"
    "Action Sweep Duration 5 Effects Swept = true; Goal Job Priority 1 Wants Done == true; Goal Tidy Wants Swept == "
    "true;"
    "Role R Actions Make, Sweep; Goals Job, Tidy;";

TEST(Runtime, OnlyOneTakesTheLastOrderAndTheOtherFallsBackUntilThereIsMore) {
    Game game(orders, {{"door", "Door"}, {"bench", "Bench", 2, 2}});
    game.add("R");
    game.add("R");
    game.run(3);
    EXPECT_EQ(game.runtime.get("Orders"), 0);
    EXPECT_EQ(game.runtime.get("Done", 0), 0) << "other effects apply at the end";
    game.run(17);
    game.runtime.set("Orders += 1");
    game.run(1);
    EXPECT_THAT(game.logs,
                ElementsAre(Lines{"0 to bench", "2 Make", "12 Sweep"}, Lines{"0 to bench", "2 Sweep", "20 Make"}));
}

TEST(Runtime, OneNewOrderSendsOnlyOneOfThoseWhoWait) {
    Game game(orders, {{"door", "Door"}, {"bench", "Bench", 2, 9}});
    game.runtime.set("Orders = 0");
    for (int count = 0; count < 3; ++count) game.add("R");
    game.run(10);
    game.runtime.set("Orders = 2");
    game.run(10);
    const Lines served{"0 Sweep", "10 to bench", "12 Make"};
    EXPECT_THAT(game.logs, ElementsAre(served, served, Lines{"0 Sweep"}));
}

TEST(Runtime, WhenRaisesAGoalAgainOnlyOnceItsFactsChange) {
    Game game(
        "World Alarms; VariableList Safe; Action Hide Duration 2 Effects Safe = true;"
        "Goal G When Alarms > 0; Sets Safe = false; Wants Safe == true; Role R Actions Hide; Goals G;",
        {{"door", "Door"}});
    game.add("R");
    for (const char* change : {"Alarms = 1", "Alarms = 2", "Alarms = 0"}) {
        game.run(10);
        game.runtime.set(change);
    }
    game.run(10);
    EXPECT_THAT(game.logs[0], ElementsAre("10 Hide", "20 Hide"));
}

TEST(Runtime, AKeptPlaceIsReusedUntilItIsReleasedOrItsHolderLeaves) {
    Game game(
        "VariableList Step; Action Claim At Desk Keep Duration 1 Requirements Step == 0; FreeDesk > 0; Effects Step = "
        "1;"
        "Action Drink At Tap Duration 1 Requirements Step == 1; Effects Step = 2;"
        "Action Write At Desk Duration 1 Requirements Step == 2; Effects Step = 3;"
        "Goal G Wants Step == 3; Role R Actions Claim, Drink, Write; Goals G;",
        {{"desk", "Desk"}, {"tap", "Tap", 5}});
    game.add("R", 0, Stay::visitor);
    game.add("R");
    game.run(7);
    EXPECT_EQ(game.runtime.get("FreeDesk"), 0);
    game.run(6);
    EXPECT_THAT(game.logs, ElementsAre(Lines{"0 Claim", "1 to tap", "6 Drink", "7 to desk", "12 Write", "13 gone"},
                                       Lines{"13 Claim"}));
}

constexpr std::string_view escort =
    "VariableList Done; Action Escort Fetch Order With Sell Duration 10 Effects Done = true;"
    "Action Order At Seat Effects Done = true; Action Sell At Desk Effects Done = true; Goal G Wants Done == true;"
    "Role Secretary Actions Escort; Goals G; Role Customer Actions Order; Goals G; Role Salesman Actions Sell; Goals "
    "G;";

TEST(Runtime, ALeaderFetchesOnePartnerToTheOtherAndAllActTogether) {
    Game game(escort, {{"door", "Door"}, {"seat", "Seat", 2}, {"desk", "Desk", 7}});
    game.add("Secretary");
    game.add("Customer", 0, Stay::visitor);
    game.add("Salesman");
    game.run(15);
    EXPECT_EQ(game.runtime.order(1).leader, 0U);
    game.run(20);
    EXPECT_THAT(game.logs, ElementsAre(Lines{"7 to seat", "9 to desk", "14 Escort"},
                                       Lines{"0 to seat", "9 to desk", "14 Order", "24 to door", "31 gone"},
                                       Lines{"0 to desk", "14 Sell"}));
}

TEST(Runtime, RemovingAPartnerCancelsTheJointAction) {
    Game game(escort, {{"door", "Door"}, {"seat", "Seat", 2}, {"desk", "Desk", 7}});
    for (const char* role : {"Secretary", "Customer", "Salesman"}) game.add(role);
    game.run(15);
    game.runtime.remove_agent(1);
    game.run(20);
    EXPECT_EQ(game.runtime.order(0).activity, Activity::standby);
    EXPECT_EQ(game.runtime.get("Done", 2), 0);
}

TEST(Runtime, RefusesMisuse) {
    Game game(desk_job, {{"desk", "Desk"}});
    const AgentId clerk = game.add("Clerk");
    EXPECT_THAT([&] { game.runtime.add_agent("Clerc", "desk"); },
                testing::ThrowsMessage<Error>(HasSubstr("\"Clerk\"?")));
    EXPECT_THROW(game.runtime.arrived(clerk), Error);
    EXPECT_THROW(game.runtime.arrived(9), Error);
    EXPECT_THROW(game.runtime.advance(-1), Error);
    EXPECT_THROW(game.runtime.set("Done = true"), Error);
    EXPECT_THROW(Runtime(game.domain, Site{{{"a", "A"}}, {}, {}}), Error);
    EXPECT_THROW(Runtime(game.domain, Site{{{"a", "A"}}, {std::nan("")}, {}}), Error);
}

/// Roles whose actions take, keep and release places of three tags at random, alone and together.
std::string random_behaviour(std::mt19937& random) {
    const auto below = [&](unsigned count) { return std::to_string(random() % count); };
    std::string text = "World Stock = 3; VariableList V0; V1; V2; V3; V4; V5;";
    for (const char* tag : {"T0", "T1", "T2"}) {
        text.append(" Action Use").append(tag).append(" At ").append(tag);
        text.append(" Requirements Free").append(tag).append(" > 0; Holds").append(tag).append(" == true;");
    }
    const bool joint = random() % 2 == 0;
    for (int index = 0; index < 6; ++index) {
        const std::string number = std::to_string(index);
        text += " Action A" + number;
        if (random() % 5 != 0)
            text +=
                std::string(random() % 3 == 0 ? " At each T" : " At T") + below(3) + (random() % 3 == 0 ? " Keep" : "");
        if (random() % 2 == 0) text += " Release T" + below(3);
        if (joint && index == 0) text += random() % 2 == 0 ? " With A1" : " Fetch A1";
        if (!joint || index != 1) text += " Duration 1 to 9";
        text += random() % 4 == 0 ? " Requirements Stock > 0; Effects Stock -= 1;" : " Effects Stock += 1;";
        text.append(" V").append(number).append(" = true; Goal G").append(number).append(" Priority ").append(below(3));
        text.append(" Every 1 to 40 Sets V")
            .append(number)
            .append(" = false; Wants V")
            .append(number)
            .append(" == true;");
    }
    return text + "Role R Actions A0, A1, A2, A3, A4, A5; Goals G0, G1, G2, G3, G4, G5;";
}

/// What the orders and inventories show of a tag's places must fit the zones and the free count.
void expect_places_add_up(const Game& game, Index tag) {
    const std::string& name = game.domain.tags[tag].name;
    Value held = 0;
    Value maybe_held = 0;
    bool queue = false;
    std::vector<Index> in_use(game.site.zones.size());
    for (AgentId agent = 0; agent < game.logs.size(); ++agent) {
        const Order order = game.runtime.order(agent);
        if (order.activity == Activity::gone) continue;
        const bool at_tag = order.action && game.domain.actions[*order.action].at == tag;
        const bool is_guest = order.leader && order.leader != agent;
        if (game.runtime.get("Holds" + name, agent) == 1 || (at_tag && order.activity != Activity::wait && !is_guest)) {
            ++held;
        } else if (at_tag && is_guest) {
            ++maybe_held;  // It gives up its own place when it sets off.
        }
        if (at_tag && order.activity != Activity::wait && !order.leader) ++in_use[order.zone];
        queue = queue || (at_tag && order.activity == Activity::wait);
    }
    Value places = 0;
    for (std::size_t zone = 0; zone < in_use.size(); ++zone) {
        if (game.site.zones[zone].tag == name) places += static_cast<Value>(game.site.zones[zone].capacity);
        ASSERT_LE(in_use[zone], game.site.zones[zone].capacity);
    }
    const Value free = game.runtime.get("Free" + name);
    ASSERT_THAT(places - free, testing::AllOf(testing::Ge(held), testing::Le(held + maybe_held)));
    ASSERT_TRUE(queue ? free == 0 : free >= 0);
}

TEST(Runtime, NoPlaceIsEverHeldTwiceOrLost) {
    std::size_t events = 0;
    for (unsigned seed = 0; seed < 150; ++seed) {
        std::mt19937 random(seed);
        const std::string text = random_behaviour(random);
        SCOPED_TRACE(text);
        Game game(
            text,
            {{"door", "Door"}, {"a", "T0", 1}, {"b", "T0", 4, 2}, {"c", "T1", 2}, {"d", "T2", 3, 2}, {"e", "T2", 6}},
            seed);
        for (int count = 0; count < 5; ++count) game.add("R");
        for (int second = 0; second < 200; ++second) {
            if (random() % 25 == 0) game.add("R");
            if (random() % 25 == 0) game.runtime.remove_agent(random() % game.logs.size());
            game.run(1);
            for (Index tag = 0; tag < 3; ++tag) ASSERT_NO_FATAL_FAILURE(expect_places_add_up(game, tag));
        }
        for (AgentId agent = 0; agent < game.logs.size(); ++agent) {
            events += game.logs[agent].size();
            game.runtime.remove_agent(agent);
        }
        ASSERT_THAT((std::vector{game.runtime.get("FreeT0"), game.runtime.get("FreeT1"), game.runtime.get("FreeT2")}),
                    ElementsAre(3, 1, 3));
    }
    EXPECT_GT(events, 15000U);
}

}  // namespace
}  // namespace goap::test
