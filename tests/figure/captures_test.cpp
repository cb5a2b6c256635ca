// The sample is the seven squares of tests/capture/scenes/bare.ts.

#include <gtest/gtest.h>

#include "figure/capture_view.h"
#include "figure/draw_commands.h"
#include "figure/rig.h"
#include "files/shader_file.h"
#include "support/files.h"

namespace fragscope {
namespace {

struct CaptureRig : FigureRig {
    CaptureRig()
        : FigureRig("void main() { color = vec4(1); }"),
          loaded_(loadShader(repositoryPath("tests/samples/capture_v1.fragscope.json"))) {
        figure.resize({{240, 160}, 1});
        for (const auto& [name, text] : loaded_.state) set(name, text);
        edit("", "");
    }

    /// Of the text as it was captured.
    void edit(const std::string& from, const std::string& to) {
        Sources sources{"program1.frag", loaded_.sources.files};
        std::string& text = sources.files.at(sources.main);
        text.replace(text.find(from), from.size(), to);
        figure.load({.sources = sources, .meshes = loaded_.meshes});
        step();
    }

    void showDraw(int number) {
        ASSERT_FALSE(figure.apply(ShowDraw{number}));
        step();
    }

    [[nodiscard]] std::string_view verdict() const {
        const std::optional<PageVerdict> found = pageVerdict(figure);
        return found ? found->name() : "none";
    }

    [[nodiscard]] bool lists(int line) const {
        return figure.listing().lines.at(line - 1).display == LineDisplay::Shown;
    }

private:
    LoadedShader loaded_;
};

TEST(CapturedFigure, GoesFromDrawToDrawAndKeepsThePixel) {
    CaptureRig rig;
    EXPECT_EQ(rig.read("paint"), (std::vector{0.0, 0.0, 1.0, 0.5}));
    EXPECT_EQ(rig.verdict(), "agrees");
    rig.showDraw(3);
    EXPECT_EQ(rig.read("paint"), (std::vector{0.0, 1.0, 0.0, 1.0}));
    EXPECT_EQ(rig.colorAt(120, 80), (std::array{0, 255, 0}));
    EXPECT_EQ(rig.verdict(), "hidden");
    EXPECT_TRUE(rig.figure.apply(ShowDraw{8}));
    EXPECT_EQ(rig.figure.state().draw.number, 3);
}

TEST(CapturedFigure, SavesItsDrawAndHowMuchOfItIsDrawn) {
    CaptureRig rig;
    EXPECT_TRUE(rig.figure.apply(Restore{{{"draw", "5 2"}, {"pixel", "0.5 0.5"}}}).empty());
    rig.step();
    EXPECT_EQ(savedState(rig.figure).at("draw"), "5 2");
    EXPECT_EQ(rig.figure.probed()->trace.winner->instance, 0U);
    EXPECT_EQ(rig.verdict(), "agrees");
    EXPECT_FALSE(rig.figure.apply(Restore{{{"draw", "five"}}}).empty());
}

TEST(CapturedFigure, KeepsAUniformThatWasSetToItsOwnDraw) {
    CaptureRig rig;
    rig.showDraw(2);
    ASSERT_FALSE(rig.figure.apply(SetUniform{"paint", {1, 1, 1, 1}}));
    EXPECT_EQ(rig.colorAt(120, 80), (std::array{255, 255, 255}));
    EXPECT_EQ(rig.verdict(), "differs");
    rig.showDraw(3);
    EXPECT_EQ(rig.read("paint"), (std::vector{0.0, 1.0, 0.0, 1.0}));
    rig.showDraw(2);
    EXPECT_EQ(rig.read("paint"), (std::vector{1.0, 1.0, 1.0, 1.0}));
}

TEST(CapturedFigure, RedrawsEachDrawOfAnEditedProgramAndOutlivesAnError) {
    CaptureRig rig;
    rig.showDraw(2);
    rig.edit("color = paint;", "color = paint.grba;");
    EXPECT_EQ(rig.colorAt(120, 80), (std::array{0, 255, 0}));
    rig.edit("color = paint;", "color = ;");
    EXPECT_EQ(rig.verdict(), "none");
    rig.showDraw(3);
    EXPECT_EQ(rig.colorAt(120, 80), (std::array{255, 0, 0}));
    rig.edit("", "");
    EXPECT_EQ(rig.colorAt(120, 80), (std::array{0, 255, 0}));
}

TEST(CapturedFigure, FoldsWhatWasLeftOutAndWhatDidNotRun) {
    constexpr int kLeftOut = 9;
    constexpr int kAssignment = 11;
    CaptureRig rig;
    EXPECT_TRUE(rig.lists(kAssignment));
    EXPECT_FALSE(rig.lists(kLeftOut));
    EXPECT_EQ(lineOfResult(rig.figure), kAssignment);

    rig.edit("discard;", "color = vec4(1);\ncolor.r = 0.0;\ncolor.g = 0.0;\ndiscard;");
    EXPECT_FALSE(rig.lists(7));
    rig.showDraw(4);
    EXPECT_TRUE(rig.lists(7));
}

TEST(CapturedFigure, GivesWayToAnotherShader) {
    CaptureRig rig;
    rig.load("void main() { color = vec4(0, 1, 1, 1); }");
    EXPECT_FALSE(rig.figure.captured());
    EXPECT_EQ(rig.colorAt(3, 3), (std::array{0, 255, 255}));
}

}  // namespace
}  // namespace fragscope
