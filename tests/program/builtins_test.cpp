#include "program/builtins.h"

#include <gtest/gtest.h>

namespace fragscope {
namespace {

TEST(BuiltinRows, AreFoundByNameAndById) {
    for (const Builtin& row : allBuiltins()) {
        ASSERT_FALSE(overloadsOf(row.name).empty()) << row.name;
        for (const Overload& overload : overloadsOf(row.name)) {
            EXPECT_EQ(&builtinOf(overload.id), &row) << row.name;
        }
        EXPECT_NE(overloadsOf(row.es300Name()).front().traits & kEs300, 0) << row.name;
    }
}

TEST(BuiltinRows, SpeakOnlyOfOperandsThatEverySignatureHas) {
    for (const Builtin& row : allBuiltins()) {
        const Behavior& behavior = row.behavior;
        for (const Overload& overload : overloadsOf(row.name)) {
            const std::size_t count = overload.parameters.size();
            EXPECT_LE(behavior.colorOperands, count) << row.name;
            EXPECT_TRUE(behavior.flow != Flow::Blend || count == 3) << row.name;
            for (const std::string_view words :
                 {behavior.hazard.message, behavior.mildHazard.message, behavior.nonFinite}) {
                for (std::size_t at = 0; (at = words.find('{', at)) != words.npos; ++at) {
                    EXPECT_LT(static_cast<std::size_t>(words.at(at + 1) - '0'), count) << words;
                }
            }
        }
    }
}

TEST(BuiltinRows, GiveEachHazardATestAndWords) {
    for (const Builtin& row : allBuiltins()) {
        for (const HazardRule& rule : {row.behavior.hazard, row.behavior.mildHazard}) {
            EXPECT_EQ(rule.when == nullptr, rule.name.empty()) << row.name;
            EXPECT_EQ(rule.when == nullptr, rule.title.empty()) << row.name;
        }
    }
}

}  // namespace
}  // namespace fragscope
