#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace scan2scene::test {
namespace {

using testing::HasSubstr;

class PlanCommand : public testing::Test {
protected:
    PlanCommand() {
        folder.write("work.goap",
                     "Action Work\n  Cost\n  2\n  Requirements\n  Sick = false;\n  Effects\n  Money += 10;\n");
        folder.write("facts.goap", "VariableList\n  Money;\n  Sick;\n");
        folder.write("goal.goap", "Goal Rich Sets Money = 70; Wants Money >= 100;");
    }

    [[nodiscard]] Ran plan(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"plan", "work.goap", "facts.goap"});
        return run(folder, arguments);
    }

    TempDir folder;
};

TEST_F(PlanCommand, PrintsACheapestPlan) {
    const Ran ran = plan({"--goal", "Money >= 100", "--repeat", "3", "--json"});
    EXPECT_EQ(ran.status, 0);
    const Json json = ran.json();
    EXPECT_EQ(json["status"], "found");
    EXPECT_EQ(json["steps"], Json(std::vector<std::string>(10, "Work")));
    EXPECT_EQ(json["cost"], 20);
    EXPECT_GT(json["microseconds"].get<double>(), 0);
}

TEST_F(PlanCommand, TakesTheOnlyGoalWithItsSetsAndThenTheChanges) {
    EXPECT_EQ(plan({"goal.goap"}).out, "found: 3 steps, cost 6\n   1. Work x 3\n");
    EXPECT_EQ(plan({"goal.goap", "--set", "Money = 100"}).out, "found: the goal already holds\n");
}

TEST_F(PlanCommand, SaysWhyThereIsNone) {
    const Ran ran = plan({"--set", "Sick = true", "--goal", "Money >= 100", "--json"});
    EXPECT_EQ(ran.status, 1);
    EXPECT_EQ(ran.json()["status"], "impossible");
    EXPECT_THAT(ran.json()["why"].get<std::string>(), HasSubstr("Work needs Sick == false; nothing changes Sick"));
}

TEST_F(PlanCommand, GrowsItsPoolUpToTheLimit) {
    EXPECT_THAT(plan({"--goal", "Money >= 1000000"}).out, HasSubstr("Work x 100000"));
    const Ran ran = plan({"--goal", "Money >= 1000000", "--max-nodes", "90000", "--json"});
    EXPECT_EQ(ran.status, 1);
    EXPECT_EQ(ran.json()["status"], "limit");
}

TEST_F(PlanCommand, BadInputIsStatus2AndNamesItsPlace) {
    folder.write("bad.goap", "Goal G\n  Wants Mony > 1;");
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"bad.goap"}, "bad.goap:2:9: unknown variable \"Mony\"; did you mean \"Money\"?"},
        {{"absent.goap"}, "absent.goap"},
        {{}, "there is no Goal"},
        {{"goal.goap", "--goal", "Rihc"}, "--goal: unknown goal \"Rihc\"; did you mean \"Rich\"?"},
        {{"goal.goap", "--set", "Sick = 2"}, "--set: Sick holds true or false"}};
    for (const auto& [arguments, message] : cases) {
        const Ran ran = plan(arguments);
        EXPECT_EQ(ran.status, 2);
        EXPECT_THAT(ran.err, HasSubstr(message));
    }
}

}  // namespace
}  // namespace scan2scene::test
