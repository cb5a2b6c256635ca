// Runs each file in shaders/ at pixel (3, 5). A comment says what its line must do:
//   expect: 1 2    the numbers of the last step on the line
//   runs: 3        how many steps ran on the line
//   hazard: nan    the line has this hazard; lines that name none must have none
// Every file must also give the same bits as a probe, a frame, a scan and a picture of each site.

#include <cmath>
#include <map>
#include <set>
#include <sstream>

#include "eval/fixture.h"
#include "support/files.h"
#include "support/same_bits.h"

namespace fragscope {
namespace {

class ShaderFile : public testing::TestWithParam<std::filesystem::path> {
protected:
    std::string name = "a" + GetParam().extension().string();
    Runnable run{Sources{name, {{name, readWholeFile(GetParam())}}}};
};

std::optional<std::string> remarkOn(std::string_view line, const std::string& word) {
    const std::size_t at = line.find(word + ": ");
    if (at == std::string_view::npos) return std::nullopt;
    const std::string_view rest = line.substr(at + word.size() + 2);
    return std::string(rest.substr(0, rest.find(';')));
}

std::vector<double> numbersOf(const Trace& trace, EventId event, const Program& program) {
    std::vector<double> numbers;
    for (const Word word : trace.valueOf(event)) {
        numbers.push_back(
            numberOf(program.sites[trace.events[event].site].type.baseAt(numbers.size()), word));
    }
    return numbers;
}

bool sameColor(const Color& a, const Color& b) { return std::ranges::equal(a, b, sameBits); }

std::vector<SiteId> callPathOf(const Trace& trace, EventId event, const Program& program) {
    std::vector<SiteId> path;
    for (FrameId frame = trace.events[event].frame; frame != 0;
         frame = trace.frames[frame].parent) {
        if (program.sites[trace.frames[frame].site].kind != SiteKind::Loop)
            path.push_back(trace.frames[frame].site);
    }
    return path;
}

TEST_P(ShaderFile, DoesWhatItsCommentsSay) {
    const Trace trace = run.probe();
    std::map<int, std::vector<EventId>> steps;
    for (EventId event = 0; event < trace.events.size(); ++event) {
        const SiteId site = trace.events[event].site;
        if (run.program().sites[site].isStep()) steps[run.lineOf(site)].push_back(event);
    }
    std::set<std::pair<int, std::string>> hazards;
    for (const HazardEvent& hazard : trace.hazards)
        hazards.emplace(run.lineOf(hazard.site), hazardOf(hazard.kind).name);

    std::set<std::pair<int, std::string>> expectedHazards;
    const SourceFile& file = run.shader->files[0];
    for (int line = 1; line <= file.lineCount(); ++line) {
        SCOPED_TRACE(file.lineText(line));
        if (const auto hazard = remarkOn(file.lineText(line), "hazard"))
            expectedHazards.emplace(line, *hazard);
        if (const auto runs = remarkOn(file.lineText(line), "runs")) {
            EXPECT_EQ(steps[line].size(), std::stoul(*runs));
        }
        const auto expected = remarkOn(file.lineText(line), "expect");
        if (!expected) continue;
        ASSERT_FALSE(steps[line].empty());
        std::istringstream words(*expected);
        for (const double number : numbersOf(trace, steps[line].back(), run.program())) {
            std::string word;
            ASSERT_TRUE(words >> word);
            EXPECT_NEAR(number, std::stod(word), 2e-6 * std::max(1.0, std::abs(number)));
        }
        EXPECT_TRUE((words >> std::ws).eof());
    }
    EXPECT_EQ(hazards, expectedHazards);
}

TEST_P(ShaderFile, HasTheSameValuesInABriefTrace) {
    const Trace whole = run.probe();
    const auto job = run.evaluator.startBriefProbe(run.inputs, whole.pixel);
    while (!job->advance(50)) {
    }
    const Trace brief = job->take();
    EXPECT_TRUE(sameColor(brief.color, whole.color));
    EXPECT_EQ(brief.operations, whole.operations);
    EXPECT_EQ(brief.frames.size(), whole.frames.size());
    EXPECT_EQ(brief.texels.size(), whole.texels.size());
    EventId next = 0;
    for (EventId event = 0; event < whole.events.size(); ++event) {
        const SiteId site = whole.events[event].site;
        if (brief.omitted.at(site)) {
            ASSERT_EQ(run.program().sites[site].kind, SiteKind::Expression);
            continue;
        }
        ASSERT_EQ(brief.events.at(next).site, site);
        ASSERT_EQ(brief.events[next].frame, whole.events[event].frame);
        ASSERT_TRUE(std::ranges::equal(brief.valueOf(next++), whole.valueOf(event), sameBits,
                                       floatOf, floatOf));
    }
    EXPECT_EQ(next, brief.events.size());
}

TEST_P(ShaderFile, IsTheSameInEveryKindOfRun) {
    const Raster frame = run.render();
    const auto scanning = run.evaluator.startFrame(run.inputs, {.scan = true});
    while (!scanning->advance(50)) {
    }
    std::vector<Trace> traces;
    for (int at = 0; at < run.inputs.width * run.inputs.height; at += 7) {
        const Trace& trace =
            traces.emplace_back(run.probe({at % run.inputs.width, at / run.inputs.width}));
        ASSERT_TRUE(sameColor(trace.color, frame.values[at])) << at;
        ASSERT_TRUE(sameColor(trace.color, scanning->raster().values[at])) << at;
        ASSERT_EQ(trace.discarded, (frame.flags[at] & kDiscarded) != 0) << at;
        ASSERT_EQ(trace.operations, scanning->scan().operationsByPixel[at]) << at;
        ASSERT_EQ(trace.hazards.empty(), scanning->scan().hazardsByPixel[at] == 0) << at;
    }
    for (SiteId site = 0; site < run.program().sites.size(); ++site) {
        const Site& place = run.program().sites[site];
        if (!place.isStep() && place.kind != SiteKind::Part) continue;
        const Raster picture = run.render({.selector = Selector{site}});
        for (const Trace& trace : traces) {
            std::optional<EventId> chosen;
            for (EventId event = 0; event < trace.events.size(); ++event) {
                if (trace.events[event].site != site) continue;
                if (!chosen || callPathOf(trace, event, run.program()) ==
                                   callPathOf(trace, *chosen, run.program()))
                    chosen = event;
            }
            std::vector<double> numbers =
                chosen ? numbersOf(trace, *chosen, run.program()) : std::vector<double>{};
            numbers.resize(4);
            Color expected{};
            std::ranges::transform(numbers, expected.begin(),
                                   [](double number) { return static_cast<float>(number); });
            const std::size_t index = picture.indexOf(trace.pixel);
            ASSERT_EQ(chosen.has_value(), (picture.flags[index] & kReached) != 0)
                << "line " << run.lineOf(site);
            ASSERT_TRUE(sameColor(picture.values[index], expected)) << "line " << run.lineOf(site);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Eval, ShaderFile,
                         testing::ValuesIn(filesUnder("tests/eval/shaders", ".frag")),
                         [](const auto& file) { return file.param.stem().string(); });
INSTANTIATE_TEST_SUITE_P(Wgsl, ShaderFile,
                         testing::ValuesIn(filesUnder("tests/eval/shaders", ".wgsl")),
                         [](const auto& file) { return file.param.stem().string(); });

}  // namespace
}  // namespace fragscope
