// `fragscope problems`: every hazard in a frame, as Find problems lists them.

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "inspect/format.h"
#include "tools/problem_search.h"

namespace fragscope {
namespace {

constexpr double kSecondsBetweenReports = 0.2;

int columnOfProblem(const Outline& outline, const FrameProblem& problem) {
    const Span span = outline.shader().programOf(problem.stage).sites[problem.site].span;
    return outline.shader().files[span.file].positionOf(span.begin).column;
}

std::string problemsJson(const Outline& outline, const ProblemSearch& search) {
    using Json = nlohmann::ordered_json;
    Json answer{{"problems", Json::array()}, {"complete", !search.stoppedAt()}};
    for (const FrameProblem& problem : search.problems()) {
        answer["problems"].push_back(
            {{"file", printable(outline.shader().files[problem.line.file].name())},
             {"line", problem.line.number},
             {"column", columnOfProblem(outline, problem)},
             {"kind", hazardName(problem.kind)},
             {"message", printable(problem.message)},
             {"pixels", problem.pixelCount},
             {"at", problem.pixelCount == 0 ? Json() : Json{problem.example.x, problem.example.y}},
             {"reachesOutput", problem.reachesOutput}});
        if (problem.stage == Stage::Vertex)
            answer["problems"].back()["vertices"] = problem.vertexCount;
    }
    return answer.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string problemsText(const Outline& outline, const ProblemSearch& search) {
    std::string text;
    for (const FrameProblem& problem : search.problems()) {
        text += outline.shader().files[problem.line.file].name() + ":" +
                std::to_string(problem.line.number) + ":" +
                std::to_string(columnOfProblem(outline, problem)) +
                (isMild(problem.kind) ? ": note: " : ": hazard: ") + problem.message + " (";
        if (problem.stage == Stage::Vertex) text += countOfVertices(problem.vertexCount) + ", ";
        text += problem.pixelCount == 0 ? "which no pixel shows"
                                        : countOf(problem.pixelCount, "pixel") + ", as at " +
                                              std::to_string(problem.example.x) + "," +
                                              std::to_string(problem.example.y);
        text += problem.reachesOutput ? ")\n" : ", where it does not reach the output)\n";
    }
    if (text.empty() && !search.stoppedAt()) return "no pixel has a hazard\n";
    return printable(text);  // So that a shader cannot write to the terminal.
}

}  // namespace

Exit runProblems(const Scene& scene, const ProblemsOptions& options, const Console& console) {
    const Outline& outline = scene.good().outline;
    Evaluator& evaluator = scene.good().evaluator;
    ProblemSearch search(evaluator, scene.inputs, scene.crew.get());

    // One line, which a terminal writes over.
    int reported = -1;
    const auto report = [&](int percent) {
        if (std::exchange(reported, percent) == percent) return;
        console.err << "\rscanning " << scene.inputs.width << 'x' << scene.inputs.height
                    << " pixels: " << percent << '%' << std::flush;
    };
    report(0);
    while (!search.advance(outline, evaluator, Deadline::after(kSecondsBetweenReports)))
        report(static_cast<int>(99 * search.progress()));
    if (!search.stoppedAt()) report(100);
    console.err << '\n';

    console.out << (options.json ? problemsJson(outline, search) : problemsText(outline, search));
    if (!search.stoppedAt()) return Exit::Success;
    const Trace stopped = evaluator.probe(scene.inputs, *search.stoppedAt());
    if (stopped.exhausted) return reportExhausted(scene, stopped, console);
    // It was a trial that never finished, which is among the problems.
    console.warn(
        "the scan stopped at a pixel that never finishes in 16 bits, so the counts are partial");
    return Exit::Success;
}

}  // namespace fragscope
