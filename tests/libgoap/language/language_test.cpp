#include <gmock/gmock.h>

#include "goap/domain.hpp"

namespace goap {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view worker = R"(// A whole role.
VariableList
  Money = -5;  Sick;  Position = Home;
World
  Orders = 3;
Action Work
  Cost 2
  At each Machine
  Keep
  Duration 40min to 1.5h
  Requirements Sick == false; Orders > Money;
  Effects Money += 10; Orders -= 1;
  Chance 12.5% Sick = true;
Action GoToHospital
  Release Machine
  Requirements Sick = true;
  Effects Position = Hospital, Sick = false;
Goal Well
  Level Physiological
  Priority -4
  Every 90h to 150h
  Sets Sick = true;
  Wants Sick == false;
Role Worker
  Actions Work, GoToHospital;
  Goals Well;
)";

template <class Statement>
std::vector<std::string> texts(const Domain& domain, const std::vector<Statement>& statements) {
    std::vector<std::string> result;
    result.reserve(statements.size());
    for (const Statement& statement : statements) result.push_back(to_text(domain, statement));
    return result;
}

void expect_worker(const Domain& domain) {
    ASSERT_EQ(domain.actions.size(), 2U);
    EXPECT_THAT(initial_facts(domain), ElementsAre(-5, 0, 1, 3));
    EXPECT_THAT(domain.names, ElementsAre("", "Home", "Hospital"));
    EXPECT_EQ(domain.variables[1].kind, Kind::truth);
    EXPECT_EQ(domain.variables[3].scope, Scope::world);
    const Action& work = domain.actions[0];
    EXPECT_EQ(work.cost, 2);
    EXPECT_EQ(domain.tags[*work.at].name, "Machine");
    EXPECT_TRUE(work.each && work.keep);
    EXPECT_EQ(work.duration.least, 2400);
    EXPECT_EQ(work.duration.most, 5400);
    EXPECT_EQ(work.location.line, 6);
    EXPECT_EQ(work.chances.at(0).probability, 0.125);
    EXPECT_THAT(texts(domain, work.requirements), ElementsAre("Sick == false", "Orders > Money"));
    EXPECT_THAT(texts(domain, work.effects), ElementsAre("Money += 10", "Orders -= 1"));
    EXPECT_EQ(domain.actions[1].cost, 1);
    EXPECT_THAT(texts(domain, domain.actions[1].requirements), ElementsAre("Sick == true"));
    EXPECT_THAT(texts(domain, domain.actions[1].effects), ElementsAre("Position = Hospital", "Sick = false"));
    EXPECT_EQ(domain.goals.at(0).level, Level::physiological);
    EXPECT_EQ(domain.goals[0].priority, -4);
    EXPECT_EQ(domain.goals[0].every->most, 150 * 3600);
    EXPECT_THAT(domain.roles.at(0).actions, ElementsAre(0, 1));
}

std::string replaced(std::string_view text, char old, std::string_view replacement) {
    std::string result;
    for (const char letter : text) result += letter == old ? std::string(replacement) : std::string(1, letter);
    return result;
}

std::string utf16(std::string_view ascii, bool big_endian) {
    std::string result;
    for (const char letter : ascii) result += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    return result;
}

std::string error_of(std::string_view text) {
    const Source source{"a.goap", std::string(text)};
    try {
        std::ignore = parse_domain({&source, 1});
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

TEST(Language, ReadsEveryClause) {
    expect_worker(parse_domain(worker));
}

TEST(Language, ReadsTheSameHoweverAnEditorSavedIt) {
    const std::string crlf = replaced(worker, '\n', "\r\n");
    for (const std::string& text :
         {crlf, replaced(worker, '\n', "\r"), "\xEF\xBB\xBF" + crlf, "\xFF\xFE" + utf16(crlf, false),
          "\xFE\xFF" + utf16(crlf, true), utf16(crlf, false), replaced(worker, ' ', "\xC2\xA0"),
          replaced(worker, ' ', "\xA0"), replaced(worker, ' ', "\t"), crlf + "\x1A"}) {
        expect_worker(parse_domain(text));
    }
    EXPECT_EQ(parse_domain("VariableList M\xFC"
                           "de;")
                  .variables.at(0)
                  .name,
              "M\xC3\xBC"
              "de");
}

TEST(Language, JoinsFilesInAnyOrder) {
    const std::vector<Source> sources{
        {"roles.goap",
         "Role R Actions Work; Action Work\n Cost\n 2\n Requirements\n Sick = false;\n Effects\n Money += 10;"},
        {"facts.goap", "VariableList Money;\nVariableList Sick;"}};
    const Domain domain = parse_domain(sources);
    EXPECT_EQ(domain.actions.at(0).cost, 2);
    EXPECT_EQ(domain.variables.at(1).location.file, "facts.goap");
    EXPECT_EQ(domain.variables[1].location.line, 2);
}

TEST(Language, KeywordsMayCarryAColonAndServeAsNames) {
    const Domain domain = parse_domain(
        "VariableList: Level = 1; Action, Keep; Goal = Role;"
        "Action: Cost Cost: 3; At: At Keep Effects: Level += 1; Keep = true; Goal = World; Duration: 5 min "
        "Goal Goal Wants: Level >= 2, Action == 0; Repeat Level: Safety Role Role Actions Cost; Goals Goal;");
    EXPECT_EQ(domain.variables.size(), 4U);
    EXPECT_EQ(domain.actions.at(0).effects.size(), 3U);
    EXPECT_EQ(domain.actions[0].duration.most, 300);
    EXPECT_TRUE(domain.actions[0].keep && domain.goals.at(0).repeat);
    EXPECT_EQ(domain.goals[0].level, Level::safety);
}

TEST(Language, KindsSpreadBetweenVariables) {
    const Domain domain = parse_domain("VariableList A; B; C; Action X Requirements A == B; Effects B = true;");
    EXPECT_EQ(domain.variables[0].kind, Kind::truth);
    EXPECT_EQ(domain.variables[2].kind, Kind::unknown);
}

TEST(Language, BothSpellingsCountFreePlaces) {
    const Domain domain =
        parse_domain("Action A At Office Requirements FreeOffice > 0; Free<Office> >= 1; FreeDock > 0;");
    ASSERT_EQ(domain.variables.size(), 2U);
    EXPECT_EQ(domain.variables[0].scope, Scope::free_places);
    EXPECT_EQ(domain.tags[*domain.variables[1].tag].name, "Dock");
}

TEST(Language, AnErrorShowsItsPlaceItsLineAndTheNearestName) {
    EXPECT_EQ(error_of("VariableList Money;\nAction Work\n  Effects Mony += 10;\n"),
              "a.goap:3:11: unknown variable \"Mony\"; did you mean \"Money\"?\n"
              "    Effects Mony += 10;\n"
              "            ^");
}

TEST(Language, EachFaultNamesItsCause) {
    const std::vector<std::pair<std::string_view, std::string_view>> faults{
        {"Acton A", "did you mean \"Action\"?"},
        {"Action A effects X = 1;", "did you mean \"Effects\"?"},
        {"VariableList X; Acton A", "did you mean \"Action\"?"},
        {"Action A Wants X == 1;", "belongs in a Goal"},
        {"Action A Cost -1", "cannot be negative"},
        {"Action A Cost 1.5", "expected a whole number"},
        {"Action A Cost 1 Cost 2", "given twice"},
        {"Action A Cost = 1", "is not a keyword"},
        {"Action A At B Keep;", "is not a keyword"},
        {"Action A Keep", "give it an At"},
        {"Action A Duration 5mins", "is not a time"},
        {"Action A Duration 1,5h", "decimals with a point"},
        {"Action A Duration 2h to 1h", "runs backwards"},
        {"Action A Duration 40 to 60min", "give both one"},
        {"Action A Chance 0.1 X = 1;", "write a percentage"},
        {"Action A At Desk Release Dsek", "did you mean \"Desk\"?"},
        {"Action A Action A", "already defined at a.goap:1"},
        {"Action A With B Action B Duration 1s", "as long as its leader"},
        {"Action A With B Action B With C Action C", "partners of its own"},
        {"Action A At Office Effects FreeOffice += 1;", "read-only"},
        {"Action A At Office Requirements FreeOfice > 0;", "did you mean \"FreeOffice\"?"},
        {"World FreeOffice; Action A At Office", "is built in"},
        {"VariableList X; World X;", "already defined"},
        {"VariableList X = 2147483648;", "32 bits"},
        {"VariableList X = 1,000;", "no separators"},
        {"VariableList X Y;", "put ; after \"X\""},
        {"VariableList X; Action A Effects X = 1", "put ; after \"1\""},
        {"VariableList X; Action A Effects X =", "expected a value"},
        {"VariableList X; Action A Effects X == 1;", "changes nothing"},
        {"VariableList X; Action A Effects X = X + 1;", "no expressions"},
        {"VariableList X; Action A Requirements X += 1;", "not a comparison"},
        {"VariableList X = 1; Action A Effects X = true;", "X holds a number (see a.goap:1)"},
        {"VariableList X = true; Action A Requirements X > 0;", "needs a number"},
        {"VariableList X = false; Action A Effects X = True;", "did you mean \"true\"?"},
        {"VariableList X = Home; Goal G Wants X == Hom;", "never assigned; did you mean \"Home\"?"},
        {"VariableList Home; X = Home;", "cannot also be a name"},
        {"VariableList Home; X = Work; Action A Effects X = Home;", "is also a variable"},
        {"VariableList Home = 1; X = Work; Action A Effects X = Home;", "cannot also be a variable"},
        {"VariableList X = \xE2\x80\x9CHome\xE2\x80\x9D;", "curly quote"},
        {"VariableList X = \xE2\x80\x93"
         "1;",
         "typographic dash"},
        {"# note", "a comment begins with //"},
        {"PK\x03\x04", "is this a text file?"},
        {"Goal G", "wants nothing"},
        {"Goal G Level Fulfillment", "did you mean \"Fulfilment\"?"},
        {"Goal G Every 0s", "use Repeat"},
        {"Action Work Role R Actions Wrok;", "did you mean \"Work\"?"},
    };
    for (const auto& [text, cause] : faults) {
        EXPECT_THAT(error_of(text), AllOf(StartsWith("a.goap:1:"), HasSubstr(std::string(cause)))) << text;
    }
}

TEST(Language, AnyCutGivesADomainOrAnErrorWithItsPlace) {
    for (std::size_t length = 0; length < worker.size(); ++length) {
        EXPECT_THAT(error_of(worker.substr(0, length)), testing::AnyOf("no error", StartsWith("a.goap:")));
    }
}

}  // namespace
}  // namespace goap
