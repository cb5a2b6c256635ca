#include "workbench/number_fields.h"

#include <gtest/gtest.h>

namespace fragscope {
namespace {

TEST(TypedNumber, TakesACommaForThePoint) {
    EXPECT_EQ(typedNumber("0,45"), 0.45);
    EXPECT_EQ(typedNumber(" -,5 "), -0.5);
    EXPECT_EQ(typedNumber("1,5e3"), 1500);
    EXPECT_EQ(typedNumber("3e38"), 3e38);
}

TEST(TypedNumber, IsNeverTheStartOfSomeOtherTextOrMoreThanAFloatHolds) {
    for (const char* text :
         {"", " ", "-", "1/3", "0.4.5", "1,000.5", "1 2", "1e", "1e40", "-1e400", "inf", "nan"}) {
        EXPECT_EQ(typedNumber(text), std::nullopt) << text;
    }
}

}  // namespace
}  // namespace fragscope
