#include "figure/capture_view.h"

#include <algorithm>

#include "capture/captured_inputs.h"
#include "figure/captured_frame.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// For a member of a struct, it is enough that the run reads some member of that name.
bool readsUniform(const Program& program, const Trace& trace, const Uniform& uniform) {
    const std::string& variable = uniform.variable->name;
    const std::string_view member =
        std::string_view(uniform.name).substr(uniform.name.rfind('.') + 1);
    return std::ranges::any_of(program.exprs, [&](const Expr& expr) {
        if (expr.site >= trace.runsBySite.size() || trace.runsBySite[expr.site] == 0) return false;
        const Variable* root = rootOf(&expr)->variable;
        if (!root || root->storage != Storage::Uniform || root->name != variable) return false;
        if (expr.kind != ExprKind::Member) return uniform.name == variable;
        return expr.operands[0]->type.structure->members[expr.member].name == member;
    });
}

}  // namespace

std::optional<PageVerdict> pageVerdict(const Figure& figure) {
    const Probed* run = figure.probed();
    if (!run || figure.broken() || run->inputs.draw.number != figure.state().draw.number) return {};
    Evaluator& evaluator = figure.passes()->image().good->evaluator;
    const Capture& capture = *figure.captured()->capture();
    return verdictOn(capture, evaluator, run->trace, run->inputs);
}

std::vector<std::string> gapsOfRun(const Capture& capture, const Outline& outline,
                                   const Trace* trace, const Inputs& inputs) {
    std::vector<std::string> gaps = gapsOf(capture, inputs.draw.number);
    for (const BoundSampler& sampler : samplersOf(outline.shader(), {})) {
        if (!trace ||
            std::ranges::count(trace->reads, sampler.textureIn(inputs), &Trace::Read::texture) == 0)
            continue;
        const std::string remark =
            remarkOnSampler(capture, inputs.draw.number, sampler.uniform, sampler.element);
        if (!remark.empty()) gaps.push_back("`" + sampler.part().name + "` " + remark + ".");
    }
    std::string names;
    for (const Uniform& uniform : outline.shader().uniforms) {
        if (!trace || !uniform.used ||
            std::ranges::count(inputs.unknownUniforms, uniform.offset) == 0)
            continue;
        if (readsUniform(outline.program(), *trace, uniform))
            names += (names.empty() ? "`" : ", `") + uniform.name + "`";
    }
    if (!names.empty())
        gaps.push_back("The page's driver had dropped " + names +
                       " as unused, so the capture has no value, and the run reads 0.");
    return gaps;
}

void addCaptureNotices(const Figure& figure, std::vector<Notice>& notices) {
    const CapturedFrame& frame = *figure.captured();
    const DrawChoice draw = figure.state().draw;
    if (!frame.programOf(draw.number).hasCompiled) {
        // It takes the place of the notice that the picture is an earlier text's.
        notices = {{"Fragscope cannot read this draw's shaders, so it draws nothing."}};
        for (std::string& gap : gapsOf(*frame.capture(), draw.number))
            notices.push_back({std::move(gap)});
        return;
    }
    if (figure.inputs().draw.number == 0)
        return notices.push_back(
            {"This shader no longer names the capture in its `mesh` pragma, so it gets none of the "
             "page's values."});
    const Trace* trace = figure.probed() ? &figure.probed()->trace : nullptr;
    for (std::string& gap : gapsOfRun(*frame.capture(), *figure.outline(), trace, figure.inputs()))
        notices.push_back({std::move(gap)});
    constexpr std::uint64_t kTrianglesOfSprite = 2;
    const Capture& capture = *frame.capture();
    if (const CapturedDraw& own = capture.draw(draw.number);
        own.blending && !own.fixed.testsDepth && own.mesh &&
        capture.meshes[*own.mesh].primitiveCount() > kTrianglesOfSprite)
        notices.push_back({"The picture has each pixel's last fragment, before any blending."});
}

std::optional<int> lineOfResult(const Figure& figure) {
    if (!figure.probed() || figure.stale() || figure.broken()) return {};
    const Outline& outline = *figure.outline();
    const Trace& trace = figure.probed()->trace;
    for (std::size_t event = trace.events.size(); event-- > 0;) {
        const Site& site = outline.site(trace.events[event].site);
        const bool isResult = site.kind == SiteKind::Jump
                                  ? trace.discarded
                                  : site.variable && site.variable->storage == Storage::Output;
        if (isResult && site.span.file == 0) return outline.lineOf(site.span).number;
    }
    const Span main = outline.program().main->nameSpan;
    return main.file == 0 ? outline.lineOf(main).number : 1;
}

}  // namespace deferred
}  // namespace fragscope
