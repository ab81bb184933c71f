#include "goap/planner.hpp"

#include <fstream>
#include <future>
#include <sstream>

#include <gmock/gmock.h>

#include "goap/goap.h"
#include "goap/saved.hpp"
#include "tests/libgoap/planner/allocations.hpp"
#include "tests/support/places.hpp"

namespace goap::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Names = std::vector<std::string>;

constexpr std::string_view work =
    "VariableList Money; Sick; Action Work Cost 2 Requirements Sick = false; Effects Money += 10;";

Names named(const Domain& domain, std::span<const Index> steps) {
    Names names;
    for (const Index step : steps) names.push_back(domain.actions[step].name);
    return names;
}

struct Answer {
    Status status;
    Cost cost;
    Names steps;
    std::string why;
    std::size_t expansions;
};

Answer answer(std::string_view text, std::string_view goal, std::string_view changes = "",
              const PlannerOptions& options = {}) {
    const Domain domain = parse_domain(text);
    Planner planner(domain, options);
    planner.want(goal);
    planner.set(changes);
    const Status status = planner.solve();
    return {status, planner.cost(), named(domain, planner.steps()), planner.why(), planner.expansions()};
}

/// `count` switches, each with an action that turns it on, and a goal `All`. A chain needs them in order.
std::string switches(int count, bool chain = false) {
    std::string text;
    std::string wants;
    for (int index = 0; index < count; ++index) {
        const std::string name = "S" + std::to_string(index);
        text.append("VariableList ").append(name).append("; Action Set").append(name);
        if (chain && index > 0) text += " Requirements S" + std::to_string(index - 1) + " == true;";
        text += " Effects " + name + " = true;";
        wants += name + " == true;";
    }
    return text + "Goal All Wants " + wants;
}

std::string sample(std::string_view name) {
    std::stringstream text;
    text << std::ifstream(scan2scene::test::source_file("tests/samples/v1") / name).rdbuf();
    return text.str();
}

TEST(Planner, TakesTheCheaperTwinInEitherOrder) {
    const std::string dear = "Action Dear Cost 999 Effects Done = true;";
    const std::string cheap = "Action Cheap Cost 15 Effects Done = true;";
    EXPECT_EQ(answer("VariableList Done;" + dear + cheap, "Done == true").cost, 15);
    EXPECT_EQ(answer("VariableList Done;" + cheap + dear, "Done == true").cost, 15);
}

TEST(Planner, RepeatsAnActionWhoseEffectWasSpent) {
    const Answer result = answer(
        "VariableList Money; Food; Action Mine Cost 10 Effects Money = true;"
        "Action Buy Cost 2 Requirements Money == true; Effects Money = false; Food = true;",
        "Money == true; Food == true");
    EXPECT_THAT(result.steps, ElementsAre("Mine", "Buy", "Mine"));
    EXPECT_EQ(result.cost, 22);
}

TEST(Planner, CountsUpToAGoal) {
    EXPECT_EQ(answer(work, "Money >= 100").steps, Names(10, "Work"));
    EXPECT_EQ(answer(work, "Money > 100").steps.size(), 11U);
}

TEST(Planner, AGoalThatHoldsIsFoundWithNoSteps) {
    const Answer result = answer(work, "Money == 0");
    EXPECT_EQ(result.status, Status::found);
    EXPECT_THAT(result.steps, IsEmpty());
}

TEST(Planner, AnActionThatWouldOverflowDoesNotApplyEvenWhereTheGoalIgnoresTheVariable) {
    constexpr std::string_view text =
        "VariableList N; Score; Zero; Action Greedy Effects N += 1; Score += 2000000000;"
        "Action Broken Effects N += 5; Score /= Zero; Action Slow Cost 10 Effects N += 1;";
    EXPECT_EQ(answer(text, "N >= 3").cost, 21);
}

TEST(Planner, SumsCostsBeyond32Bits) {
    EXPECT_EQ(answer("VariableList N; Action A Cost 2147483647 Effects N += 1;", "N == 5").cost, 5 * Cost{2147483647});
}

TEST(Planner, LeavesOutWhatCannotMatter) {
    EXPECT_EQ(answer(switches(40) + std::string(work), "Money >= 30").expansions, 3U);
}

TEST(Planner, TheHeuristicSolvesWhatBlindSearchCannot) {
    EXPECT_EQ(answer(switches(100), "All").cost, 100);
    constexpr std::string_view counters =
        "VariableList A; B; C; Action MakeA Effects A += 1; Action MakeB Effects B += 2; Action MakeC Effects C -= 1;";
    EXPECT_EQ(answer(counters, "A >= 1000; B == 1000; C < -999").cost, 2500);
}

TEST(Planner, SolvesStatesOfManyWords) {
    EXPECT_EQ(answer(switches(1200, true), "S1199 == true").cost, 1200);
}

TEST(Planner, AFullPoolIsALimitAndNeverImpossible) {
    const Answer result = answer(work, "Money >= 1000", "", {.max_nodes = 50});
    EXPECT_EQ(result.status, Status::limit);
    EXPECT_THAT(result.why, HasSubstr("50 nodes"));
}

TEST(Planner, CostsCanBeOverriddenAndRolesLimitTheActions) {
    const Domain domain = parse_domain(
        "VariableList Fed; Action Cook Cost 5 Effects Fed = true; Action Buy Cost 2 Effects Fed = true;"
        "Role Hermit Actions Cook;");
    Planner planner(domain);
    planner.want("Fed == true");
    const auto cost = [&] { return planner.solve() == Status::found ? planner.cost() : -1; };
    planner.set_cost("Buy", 40);
    EXPECT_EQ(cost(), 5);
    planner.set_cost("Cook", std::nullopt);
    EXPECT_EQ(cost(), 40);
    planner.reset_costs();
    EXPECT_EQ(cost(), 2);
    EXPECT_THROW(planner.set_cost("Buy", -1), Error);
    planner = Planner(domain, {.role = "Hermit"});
    planner.want("Fed == true");
    EXPECT_EQ(cost(), 5);
}

TEST(Planner, SeesWhatKeepAndReleaseDo) {
    constexpr std::string_view text =
        "VariableList Done; Action Claim At Desk Keep Action Leave Release Desk "
        "Action Write At Desk Requirements HoldsDesk == true; Effects Done = true;";
    EXPECT_THAT(answer(text, "Done == true; HoldsDesk == false").steps, ElementsAre("Claim", "Write", "Leave"));
}

TEST(Planner, BadTextChangesNothing) {
    const Domain domain = parse_domain(work);
    Planner planner(domain);
    EXPECT_THROW(planner.set("Money = 5; Sick = 3"), Error);
    EXPECT_THROW(planner.set("Money = 5; Money /= 0"), Error);
    EXPECT_THROW(planner.set("Sick", 2), Error);
    EXPECT_THROW(planner.want("Rich"), Error);
    EXPECT_THAT(planner.facts(), ElementsAre(0, 0));
}

TEST(Planner, SlicesAndThreadsGiveTheSamePlan) {
    const Domain domain = parse_domain(switches(20));
    const auto solve_in_slices = [&](std::size_t slice) {
        Planner planner(domain);
        planner.want("All");
        planner.begin();
        planner.set("S0 = true");  // For the next solve, not this one.
        for (std::size_t before = 0; planner.resume(slice) == Status::searching; before = planner.expansions()) {
            EXPECT_LE(planner.expansions() - before, slice);
        }
        return named(domain, planner.steps());
    };
    auto other = std::async(std::launch::async, solve_in_slices, 7);
    const Names whole = answer(switches(20), "All").steps;
    EXPECT_EQ(solve_in_slices(1000), whole);
    EXPECT_EQ(other.get(), whole);
}

TEST(Planner, SolvingAllocatesNothingInAnyStage) {
    const Domain domain = parse_domain(switches(20) + std::string(work) +
                                       "Action Spend Requirements Money >= 7; Effects Money -= 7; S0 = false;");
    for (const char* goal : {"Money >= 30", "Sick == true", "Money == 1", "All"}) {
        Planner planner(domain);
        planner.want(goal);
        planner.want("Money >= 1");
        const std::size_t before = allocations();
        planner.set("Money", 0);
        planner.set_cost("Work", 3);
        const Status status = planner.solve();
        EXPECT_EQ(allocations(), before) << goal;
        EXPECT_NE(status, Status::limit);
    }
    const std::size_t before = allocations();
    const Planner planner(domain);
    EXPECT_GT(allocations(), before) << "the count is not working";
}

TEST(WhyNot, FollowsTheChainToWhatNothingChanges) {
    EXPECT_EQ(answer(work, "Money >= 100", "Sick = true").why,
              "the goal wants Money >= 100; Work would bring that about, but Work needs Sick == false; "
              "nothing changes Sick (it is true)");
    EXPECT_EQ(answer(work, "Sick == true").why, "the goal wants Sick == true; nothing changes Sick (it is false)");
    EXPECT_THAT(answer(work, "Money < 0").why, HasSubstr("nothing lowers Money"));
}

TEST(WhyNot, SettlesCountersWithoutSearching) {
    const Answer steps =
        answer("VariableList Food = 1; Action Farm Effects Food += 5; Action Eat Effects Food -= 10;", "Food == 100");
    EXPECT_EQ(steps.status, Status::impossible);
    EXPECT_EQ(steps.expansions, 0U);
    EXPECT_THAT(steps.why, HasSubstr("from 1 it moves only in steps of 5"));
    const Answer bound = answer("VariableList N; Action Add Requirements N < 1000000; Effects N += 1;", "N > 2000000");
    EXPECT_EQ(bound.expansions, 0U);
    EXPECT_THAT(bound.why, HasSubstr("never gets above 1000000"));
    const Answer apart =
        answer("VariableList X; Y; Action A Effects X += 2; Action B Effects Y += 2;", "X == Y; X > 100; Y < 50");
    EXPECT_EQ(apart.status, Status::impossible);
}

TEST(WhyNot, FindsHowFarALimitedSupplyGoes) {
    EXPECT_THAT(answer("VariableList Ore = 3; Bars; Action Smelt Requirements Ore > 0; Effects Ore -= 1; Bars += 2;",
                       "Bars >= 100")
                    .why,
                HasSubstr("never gets above 6"));
}

TEST(WhyNot, NamesConditionsThatCannotHoldTogetherDespiteAnEndlessCounter) {
    const Answer result =
        answer(std::string(work) +
                   "VariableList Left; Right;"
                   "Action GoLeft Requirements Money >= 3; Effects Money -= 3; Left = true; Right = false;"
                   "Action GoRight Effects Left = false; Right = true;",
               "Left == true; Money > 0; Right == true");
    EXPECT_EQ(result.why, "the goal wants Left == true and Right == true, which cannot hold together");
}

TEST(WhyNot, ShowsACircleAndAnActionOutsideTheRole) {
    constexpr std::string_view text =
        "VariableList Key; Open; Action Unlock Requirements Key == true; Effects Open = true;"
        "Action TakeKey Requirements Open == true; Effects Key = true; Role Guest Actions Unlock;";
    EXPECT_THAT(answer(text, "Open == true").why, HasSubstr("TakeKey needs Open == true already"));
    EXPECT_THAT(answer(text, "Open == true", "", {.role = "Guest"}).why,
                HasSubstr("TakeKey is not among the actions of Guest"));
}

TEST(WhyNot, KeepsTheEndOfALongChain) {
    const std::string text = switches(3000, true) + "Role Late Actions ";
    std::string actions;
    for (int index = 1; index < 3000; ++index) actions += "SetS" + std::to_string(index) + ";";
    const std::string why = answer(text + actions, "S2999 == true", "", {.role = "Late"}).why;
    EXPECT_THAT(why, AllOf(HasSubstr("more links"), testing::EndsWith("SetS0 is not among the actions of Late")));
    EXPECT_LT(why.size(), 2000U);
}

constexpr std::string_view town_then =
    "VariableList Money; Sick = false; Position = Home; Target; Action Work Effects Money += 1;"
    "Action Shop Effects Target = Hospital; Action Eat";

TEST(Saved, Version1LoadsWholeAndIsWrittenTheSame) {
    const Domain domain = parse_domain(town_then);
    const LoadedPlan plan = load_plan(domain, sample("plan.goap-plan"));
    EXPECT_THAT(plan.steps, ElementsAre(0, 0, 1, 2));
    EXPECT_EQ(save_plan(domain, plan.steps), sample("plan.goap-plan"));
    const LoadedFacts facts = load_facts(domain, sample("facts.goap-facts"));
    EXPECT_THAT(facts.facts, ElementsAre(-20, 1, 2, 0));
    EXPECT_EQ(save_facts(domain, facts.facts), sample("facts.goap-facts"));
}

TEST(Saved, LoadsIntoAChangedDomainAndReportsWhatIsGone) {
    const Domain domain =
        parse_domain("VariableList New = 7; Position = Hospital; Sick = 4; Money; Action Eat Action Nap Action Work");
    const LoadedPlan plan = load_plan(domain, sample("plan.goap-plan"));
    EXPECT_THAT(named(domain, plan.steps), ElementsAre("Work", "Work"));
    ASSERT_EQ(plan.missing.size(), 1U);
    EXPECT_EQ(plan.missing[0].action, "Shop");
    EXPECT_EQ(plan.missing[0].position, 2U);
    const LoadedFacts facts = load_facts(domain, sample("facts.goap-facts"));
    EXPECT_THAT(facts.facts, ElementsAre(7, 1, 4, -20));
    EXPECT_THAT(facts.dropped, ElementsAre("Sick", "Target"));
}

TEST(Saved, RefusesTextThatIsCutShortOrLater) {
    const Domain domain = parse_domain(town_then);
    const std::string whole = sample("facts.goap-facts");
    for (std::size_t length = 0; length + 1 < whole.size(); ++length) {
        EXPECT_THROW(std::ignore = load_facts(domain, whole.substr(0, length)), Error) << length;
    }
    EXPECT_THROW(std::ignore = load_plan(domain, "goap-plan 2\nend\n"), Error);
    EXPECT_THROW(std::ignore = load_plan(domain, whole), Error);
}

TEST(CInterface, GivesADistinctStatusForEachOutcome) {
    const goap_source source{"work.goap", work.data(), work.size()};
    goap_domain* domain = nullptr;
    goap_planner* planner = nullptr;
    ASSERT_EQ(goap_domain_parse(&source, 1, &domain), GOAP_OK);
    ASSERT_EQ(goap_planner_create(domain, nullptr, 100, &planner), GOAP_OK);
    EXPECT_STREQ(goap_action_name(domain, 0), "Work");
    EXPECT_EQ(goap_action_name(domain, 1), nullptr);
    goap_domain_free(domain);

    EXPECT_EQ(goap_planner_want(planner, "Mony >= 1"), GOAP_BAD_INPUT);
    EXPECT_THAT(goap_last_error(), HasSubstr("did you mean \"Money\"?"));
    EXPECT_EQ(goap_planner_want(planner, nullptr), GOAP_BAD_INPUT);
    EXPECT_EQ(goap_planner_solve(nullptr), GOAP_BAD_INPUT);
    EXPECT_EQ(goap_planner_want(planner, "Money >= 170"), GOAP_OK);
    EXPECT_EQ(goap_planner_begin(planner), GOAP_OK);
    EXPECT_EQ(goap_planner_resume(planner, 1), GOAP_SEARCHING);
    EXPECT_EQ(goap_planner_resume(planner, 100), GOAP_OK);

    std::vector<std::uint32_t> steps(17, 99);
    std::size_t length = 0;
    EXPECT_EQ(goap_planner_steps(planner, steps.data(), 16, &length), GOAP_BUFFER_TOO_SMALL);
    EXPECT_EQ(length, 17U);
    EXPECT_THAT(steps, testing::Each(99));
    EXPECT_EQ(goap_planner_steps(planner, steps.data(), length, &length), GOAP_OK);
    EXPECT_THAT(steps, testing::Each(0));

    EXPECT_EQ(goap_planner_set_value(planner, "Money", -5000), GOAP_OK);
    EXPECT_EQ(goap_planner_solve(planner), GOAP_LIMIT);
    EXPECT_EQ(goap_planner_set(planner, "Sick = true"), GOAP_OK);
    EXPECT_EQ(goap_planner_solve(planner), GOAP_IMPOSSIBLE);
    goap_planner_free(planner);
}

}  // namespace
}  // namespace goap::test
