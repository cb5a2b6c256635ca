// The hazards about `out` arguments and outputs that nothing wrote.

#include "inspect/frame_scan.h"
#include "inspect/hazards.h"
#include "inspect/probe_report.h"
#include "inspected.h"

namespace fragscope {
namespace {

/// `line:column kind: message` for each hazard.
std::string hazardTextOf(const Inspected& run) {
    std::string text;
    for (const HazardNote& note : hazardNotes(run.outline, run.trace)) {
        text += std::to_string(note.line.number) + ":" + std::to_string(note.column) + " " +
                std::string(hazardName(note.kind)) + ": " + note.message;
    }
    return text;
}

TEST(Unwritten, OutArgumentNamesItsFunction) {
    const Inspected run(
        "\nvoid hit(float d, out float far) { if (d < 0.0) far = 1.0; }\n"
        "void main() { float t = 2.0; hit(gl_FragCoord.x, t);\n"
        "  o = vec4(t); }");
    EXPECT_EQ(hazardTextOf(run),
              "5:12 uninitialized-read: `t` has no value: `hit` did not write to its `out` "
              "parameter `far`");
    EXPECT_NE(probeJson(run.outline, run.trace).find(R"("line":5,"column":12,"kind")"),
              std::string::npos);
    EXPECT_NE(probeText(run.outline, run.trace, run.inputs).find("a.frag:5:12: hazard: `t`"),
              std::string::npos);
}

TEST(Unwritten, OutputIsAHazardUnlessThePixelIsDiscarded) {
    const std::string all = "3:6 unwritten-output: `main` ends without writing the colour";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", all},
        {"if (gl_FragCoord.x > 9.0) o = vec4(1);", all},
        {"if (gl_FragCoord.x < 9.0) return; o = vec4(1);", all},
        {"o.rb = vec2(1);", all + "'s `.ga`"},
        {"o.rgb = vec3(1); o[int(gl_FragCoord.x)] = 1.0;", ""},
        {"if (gl_FragCoord.x < 9.0) discard; o = vec4(1);", ""},
        {"if (dFdx(gl_FragCoord.x) > 0.0) discard;", ""}};
    for (const auto& [body, expected] : cases) {
        EXPECT_EQ(hazardTextOf(Inspected("\nvoid main() { " + body + " }")), expected) << body;
    }
}

TEST(Unwritten, ShadertoyNeedsNoAlpha) {
    const std::string heading = "void mainImage(out vec4 c, in vec2 p) { ";
    EXPECT_EQ(hazardTextOf(Inspected(heading + "c.rgb = vec3(p, 1); }")), "");
    EXPECT_EQ(hazardTextOf(Inspected(heading + "c.rg = p; }")),
              "1:6 unwritten-output: `mainImage` ends without writing the colour's `.b`");
}

TEST(Unwritten, IsFoundByAScan) {
    Inspected run(
        "void mainImage(out vec4 c, in vec2 p) {\n"
        "  if (p.x > 4.0) c = vec4(1); else if (p.y > 2.0) discard; }");
    const auto job = run.evaluator.startFrame(run.inputs, {.scan = true});
    ASSERT_TRUE(job->advance(kUnlimitedFuel));
    ASSERT_EQ(job->scan().hazards.size(), 1U);
    const FrameProblem problem = problemsOf(run.outline, job->scan(), run.inputs.frame()).at(0);
    EXPECT_EQ(hazardName(problem.kind), "unwritten-output");
    EXPECT_EQ(problem.pixelCount, 4U * 2U);
}

}  // namespace
}  // namespace fragscope
