// `fragscope export`. Shadertoy's tabs are put together again as their comments say, and drawn.

#include <regex>

#include "cli/fixture.h"

namespace fragscope {
namespace {

class Exporting : public CommandLine {
protected:
    static std::string fixture(const std::string& name) {
        return repositoryPath("tests/authoring/passes/" + name).string();
    }

    /// Writes a file for each tab that was printed, with `Image` as the main one. Returns their
    /// names.
    std::string assembleTabs() {
        const std::regex heading("// =+ (.*) =+");
        const std::regex channel(R"(// Set `iChannel(\d)` to (.*): (\w+),? ?(\w*)\.)");
        std::map<std::string, std::string> tabs;
        std::string names;
        std::string name;
        std::string pragmas;
        std::istringstream lines(out_);
        for (std::string line; std::getline(lines, line);) {
            if (std::smatch match; std::regex_match(line, match, heading)) {
                name = match[1];
                names += name + ";";
                if (name == "Common") {
                    pragmas += "#pragma fragscope common \"Common\"\n";
                } else if (name != "Image") {
                    pragmas += match.format("#pragma fragscope pass \"$1\" \"$1\"\n");
                }
            }
            tabs[name] +=
                std::regex_replace(line, channel, "#pragma fragscope channel $1 \"$2\" $3 $4") +
                "\n";
        }
        tabs["Image"] += pragmas;
        for (const auto& [tab, code] : tabs) write(tab, code);
        return names;
    }

    void expectSameAsTabs(const std::string& arguments, const std::string& tabs) {
        ASSERT_EQ(run("export --to shadertoy " + arguments), 0) << err_;
        EXPECT_EQ(out_.find("uniform "), std::string::npos) << out_;
        EXPECT_EQ(assembleTabs(), tabs);
        const std::string moment = " --cpu --size 16x8 --frame 5";
        const std::vector<Floats> wanted = render(arguments + moment);
        const std::vector<Floats> drawn = render("Image" + moment);
        EXPECT_NE(wanted.front(), wanted.back());
        EXPECT_EQ(drawn, wanted);
    }
};

TEST_F(Exporting, TabsKeepTheirPlacesValuesAndChosenBuffers) {
    expectSameAsTabs(fixture("tabs.frag") +
                         " --set gain=0.5 --set echo=2 --texture 'Buffer A:iChannel1=Buffer B'",
                     "Common;Buffer A;Buffer B;Image;");
    EXPECT_NE(readWholeFile("Common").find("E. Sharer"), std::string::npos);
}

TEST_F(Exporting, GlslViewersPassesBecomeBuffers) {
    expectSameAsTabs(fixture("viewer.frag"), "Buffer A;Buffer B;Image;");
    run("export --to shadertoy " + fixture("viewer.frag"));
    EXPECT_TRUE(said("`DOUBLE_BUFFER_0` is Buffer B there.")) << err_;
}

TEST_F(Exporting, APlainBufferIsNeitherClampedNorBlendedAndKeepsWhatItDiscards) {
    write("b.frag", kHeader + R"(uniform int iFrame;
void main() {
    if (iFrame > 1 && gl_FragCoord.x < 4.0) discard;
    color = vec4(gl_FragCoord.xy, -3.0, iFrame);
})");
    write("m.frag",
          "void mainImage(out vec4 c, vec2 p) { c = texelFetch(iChannel0, ivec2(p), 0).wzxy; }\n"
          "#pragma fragscope pass \"Buffer A\" \"b.frag\"\n"
          "#pragma fragscope channel 0 \"Buffer A\"\n");
    expectSameAsTabs("m.frag", "Buffer A;Image;");
}

TEST_F(Exporting, TheCubeKeepsItsOwnEntry) {
    ASSERT_EQ(run("export --to shadertoy " + fixture("sky.frag")), 0) << err_;
    EXPECT_EQ(assembleTabs(), "Cube A;Image;");
    EXPECT_NE(readWholeFile("Cube A").find("float lift = 0.5;"), std::string::npos);
    EXPECT_EQ(run("check Image"), 0) << err_;
}

TEST_F(Exporting, CommonIsCopiedIntoTabsThatCannotShareIt) {
    write("c.glsl", "#include <sdf2d.glsl>\n");
    write("b.frag", "void mainImage(out vec4 c, vec2 p) { c = vec4(sdCircle(p, 4.0)); }\n");
    write("m.frag",
          "void mainImage(out vec4 c, vec2 p) { c = texelFetch(iChannel0, ivec2(p), 0); }\n"
          "#pragma fragscope common \"c.glsl\"\n#pragma fragscope pass \"Buffer C\" \"b.frag\"\n"
          "#pragma fragscope channel 0 \"Buffer C\"\n");
    expectSameAsTabs("m.frag", "Buffer C;Image;");
}

TEST_F(Exporting, FiveBuffersFitThreeJsAlone) {
    write("m.frag",
          "precision highp float;\n#if defined(BUFFER_0) || defined(BUFFER_1) || defined(BUFFER_2) "
          "|| defined(BUFFER_3) || defined(BUFFER_4)\n#endif\nvoid main() { gl_FragColor = "
          "vec4(1); }");
    EXPECT_EQ(run("export m.frag --to shadertoy"), 1);
    EXPECT_TRUE(said("Shadertoy has four buffers, and this shader needs 5")) << err_;
    EXPECT_EQ(out_, "");
    EXPECT_EQ(run("export m.frag --to three"), 0) << err_;
    EXPECT_NE(out_.find("name: 'BUFFER_4'"), std::string::npos);
}

TEST_F(Exporting, NeedsAHostAndAShader) {
    EXPECT_EQ(run("export a.frag"), 2);
    EXPECT_EQ(run("export a.frag --to metal"), 2);
    write("a.frag", "void main() {");
    EXPECT_EQ(run("export a.frag --to three"), 1);
    EXPECT_EQ(out_, "");
}

}  // namespace
}  // namespace fragscope
