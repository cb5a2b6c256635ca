#include <glm/geometric.hpp>

#include "inspect/field_check.h"
#include "inspect/ray_march.h"
#include "inspected.h"

namespace fragscope {
namespace {

/// `p` runs from -1 to 1 over 200 pixels; pixel (160, 180) is at (0.6, 0.8).
struct Field : Inspected {
    explicit Field(const std::string& body, const std::string& functions = "")
        : Inspected("\n" + functions +
                    "\nvoid main() {\nvec2 p = (gl_FragCoord.xy - 100.5) / 100.0;\n" + body +
                    "\no = vec4(d); }") {
        inputs.width = inputs.height = 200;
        for (std::size_t i = 0; i < traces.size(); ++i) {
            traces.at(i) =
                evaluator.probe(inputs, {160 + kSlopeOffsets.at(i).x, 180 + kSlopeOffsets.at(i).y});
            around.at(i) = &traces.at(i);
        }
    }
    [[nodiscard]] FieldCheck checked() const {
        return checkField(outline, around, {siteOn("float d ="), 0, siteOn("vec2 p =")}, {})
            .value();
    }

    std::array<Trace, 5> traces;
    NeighbourTraces around{};
};

TEST(FieldCheck, MeasuresATrueDistance) {
    const Field field("vec2 q = mat2(0.6, 0.8, -0.8, 0.6) * p;\nfloat d = length(q) - 0.25;");
    const FieldCheck check = field.checked();
    EXPECT_EQ(check.verdict, FieldVerdict::Exact);
    EXPECT_NEAR(check.distance, 0.75, 1e-5);
    EXPECT_NEAR(check.slope.uphillPx.x, 60, 1);
    EXPECT_NEAR(check.slope.uphillPx.y, 80, 1);
    EXPECT_NEAR(glm::length(check.slope.unitAxesPx[0]), 100, 0.01);
    EXPECT_EQ(check.message, "Slope 1, as a true distance has.");
    EXPECT_EQ(positionCandidates(field.outline, field.around, field.siteOn("float d ="), {}),
              (std::vector{field.siteOn("vec2 p ="), field.siteOn("vec2 q")}));
}

TEST(FieldCheck, NamesTheLineThatFirstBreaksIt) {
    const std::string segment =
        "float segment(vec2 p, vec2 b) {\nfloat h = clamp(dot(p, b) / dot(b, b), 0.0, "
        "1.0);\nreturn length(p - b * h); }";
    const std::vector<std::pair<std::string, FieldVerdict>> cases{
        {"vec2 q = p * 2.0; // here\nfloat c = length(q);\nfloat d = c - 0.2;",
         FieldVerdict::Overstated},
        {"vec2 q = p * vec2(1, 3); // here\nfloat d = length(q);", FieldVerdict::Overstated},
        {"float c = dot(p, p); // here\nfloat d = c - 0.2;", FieldVerdict::Overstated},
        {"float w = 0.1 * sin(20.0 * p.x);\nfloat c = length(p);\nc += w; // here\nfloat d = c - "
         "0.2;",
         FieldVerdict::Overstated},
        {"float s = segment(p, vec2(3, 0));\ns *= 0.5; // here\nfloat far = 9.0 * "
         "length(p);\nfloat d = min(far, s);",
         FieldVerdict::Bound},
        {"vec2 q = p * 0.5; // here\nfloat d = segment(q, vec2(3, 0));", FieldVerdict::Bound}};
    for (const auto& [body, verdict] : cases) {
        const Field field(body, segment);
        const FieldCheck check = field.checked();
        EXPECT_EQ(check.verdict, verdict) << body;
        EXPECT_EQ(field.outline.lineOf(check.culprit), field.lineWith("// here")) << body;
    }
    EXPECT_EQ(Field("vec2 q = p * 4.0;\nfloat d = length(q) / 4.0;").checked().verdict,
              FieldVerdict::Exact);
}

TEST(FieldCheck, ASliceOfA3dFieldProvesOnlyOverstating) {
    const Field field("vec3 at = vec3(p, 1.0);\nfloat d = length(at);");
    const FieldCheck check = checkField(field.outline, field.around,
                                        {field.siteOn("float d ="), 0, field.siteOn("vec3 at")}, {})
                                 .value();
    EXPECT_EQ(check.verdict, FieldVerdict::Unproven);
    EXPECT_NEAR(check.slope.steepness, std::sqrt(0.5), 0.01);
}

TEST(FieldCheck, TheSlopeMapIgnoresCreasesButNotJumps) {
    Field field("float d = p.y > 0.5 ? 3.0 * p.x : max(abs(p.x), abs(p.y));");
    const Raster values =
        field.evaluator.render(field.inputs, {.selector = Selector{field.siteOn("float d =")}});
    const Raster positions =
        field.evaluator.render(field.inputs, {.selector = Selector{field.siteOn("vec2 p =")}});
    const Raster slopes = slopeRaster(values, &positions);
    const auto at = [&](int x, int y) { return slopes.values[slopes.indexOf({x, y})][0]; };
    for (int x = 1; x < 199; ++x) ASSERT_NEAR(at(x, 60), 1, 0.01) << x;
    EXPECT_NEAR(at(20, 180), 3, 0.01);
    EXPECT_GT(at(20, 150), 100);
    EXPECT_NEAR(slopeRaster(values, nullptr).values[slopes.indexOf({20, 180})][0], 0.03, 1e-4);
}

TEST(RayMarch, FindsTheReadersLoopHoweverItIsSpelt) {
    for (const std::string body :
         {"float d = scene(start + t).x; if (d < 0.7) break; t += d * 0.5;",
          "vec2 h = scene(p); if (h.x < 0.7) break; p = p + vec3(0, 0, 0.5) * h.x;",
          "vec3 q = start + t; vec2 h = scene(q).yx; if (h.y < 0.7) break; t += 0.5 * h.y;",
          "if (i == 5) break; t += 0.5 * scene(start + t).x;"}) {
        const Inspected run(R"(
            vec2 scene(vec3 p) { return vec2(10.0 - p.z, 7.0); }
            void main() {
                vec3 start = vec3(0), p = start; float t = 0.0, glow = 0.0;
                for (int i = 0; i < 20; i++) { glow += scene(vec3(i)).x; )" +
                            body + R"( }
                o = vec4(t);
            })");
        const std::vector<RayRoles> rays = guessRays(run.outline);
        ASSERT_EQ(rays.size(), 1U) << body;
        const RayMarch march = marchOf(Occurrences(run.outline, run.trace), rays[0]).value();
        ASSERT_EQ(march.steps.size(), 5U) << body;
        EXPECT_EQ(march.steps[2].along, 7.5) << body;
        EXPECT_EQ(march.steps[2].distance, 2.5) << body;
        EXPECT_EQ(march.message,
                  "5 steps, ending 9.375 along the ray at a distance of 0.625. It left by the "
                  "`break` on line 6.");
    }
}

TEST(RayMarch, MarksAnOvershoot) {
    const Inspected run(R"(
        void main() {
            float t = 0.0;
            for (int i = 0; i < 3; i++) { float d = 1.5 * (4.0 - t); t += d; }
        })");
    const RayMarch march =
        marchOf(Occurrences(run.outline, run.trace), guessRays(run.outline).at(0)).value();
    EXPECT_TRUE(!march.steps[0].overshot && march.steps[1].overshot && !march.steps[2].overshot);
    EXPECT_TRUE(march.message.ends_with(
        "The loop's own condition ended it. Step 1 overshot: it landed 3 past the surface."))
        << march.message;
}

}  // namespace
}  // namespace fragscope
