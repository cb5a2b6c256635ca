#include "workbench/lessons.h"

#include <gtest/gtest.h>

#include "languages/check.h"

namespace fragscope {
namespace {

TEST(Lessons, TheOnesAtTheTopOpenWithAllTheirFiles) {
    int opened = 0;
    for (const Lesson& lesson : listLessons()) {
        if (!lesson.folder.empty()) continue;
        EXPECT_TRUE(check(openLesson(lesson.path).value().bundle.sources).shader) << lesson.path;
        ++opened;
    }
    EXPECT_GE(opened, 4);
}

}  // namespace
}  // namespace fragscope
