#include "pipelines/support/options.hpp"

#include <gmock/gmock.h>

#include "libscan/core/error.hpp"
#include "pipelines/support/quantities.hpp"
#include "pipelines/support/wording.hpp"

namespace scan2scene {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Quantities, UnitsGiveTheSameValueAsPlainNumbers) {
    EXPECT_EQ(parse_length("3cm"), 0.03);
    EXPECT_EQ(parse_length("5 mm"), 0.005);
    EXPECT_EQ(parse_duration("8h"), 28'800);
    EXPECT_EQ(parse_duration("5min"), 300);
    EXPECT_EQ(parse_bytes("1G"), 1U << 30);
    EXPECT_EQ(parse_count("100k", 1, 1'000'000), 100'000U);
}

TEST(Quantities, WhatIsAmbiguousOrNotFiniteIsRefusedAndQuoted) {
    for (const char* text : {"", "1,5", "nan", "inf", "1e999", "3 parsecs", "cm"}) {
        EXPECT_THAT([&] { std::ignore = parse_length(text); },
                    ThrowsMessage<scan::InputError>(HasSubstr('"' + std::string(text) + '"')));
    }
    EXPECT_THROW(std::ignore = parse_duration("5m"), scan::InputError);
    EXPECT_THROW(std::ignore = parse_count("2.5", 1, 10), scan::InputError);
    EXPECT_THROW(std::ignore = parse_count("-1", 0, 10), scan::InputError);
}

TEST(Options, OneDeclarationServesTheFlagTheKeyAndTheArguments) {
    std::optional<double> hole;
    std::optional<std::size_t> unset;
    OptionSet options;
    options.add("max-hole", hole, value::length(), "");
    options.add("triangles", unset, value::count(), "");
    options.find("max_hole")->set("25cm");
    EXPECT_THAT(options.as_arguments(), ElementsAre("--max-hole=0.25"));
}

TEST(Wording, ASlipGetsTheNearestWordAndAStrangerTheWholeList) {
    const std::vector<std::string> known{"capacity", "size"};
    EXPECT_EQ(suggest("capcity", known), "did you mean \"capacity\"?");
    EXPECT_EQ(suggest("szie", known), "did you mean \"size\"?");
    EXPECT_EQ(suggest("colour", known), "use one of: capacity, size");
    EXPECT_EQ(counted(1'204'113, "point"), "1,204,113 points");
    EXPECT_EQ(printable("a\033[2Jb\n"), "a\\x1b[2Jb\n");
}

}  // namespace
}  // namespace scan2scene
