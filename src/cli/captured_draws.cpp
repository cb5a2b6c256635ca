#include "cli/captured_draws.h"

#include "capture/captured_inputs.h"
#include "capture/draw_list.h"
#include "figure/capture_view.h"

namespace fragscope {

void listDraws(const Capture& capture, const Console& console) {
    for (int number = 1; number <= capture.drawCount(); ++number) {
        const CapturedTarget& target = capture.targetOf(number);
        console.out << number << ": " << describeDraw(capture, number) << ", " << target.width
                    << 'x' << target.height << '\n';
        for (const std::string& gap : gapsOf(capture, number)) console.out << "   " << gap << '\n';
    }
}

std::optional<CaptureReport> reportOnCapture(const Scene& scene, const Trace& trace,
                                             const Console& console) {
    if (scene.inputs.draw.number == 0) return {};
    const Capture& capture = *scene.captured->capture();
    const PageVerdict verdict =
        verdictOn(capture, scene.passes->image().good->evaluator, trace, scene.inputs);
    CaptureReport report{scene.inputs.draw.number, verdict.name(), verdict.text};
    if (verdict.match) {
        report.page = verdict.match->page;
        report.expected = verdict.match->expected;
    }
    report.gaps = gapsOfRun(capture, scene.good().outline, &trace, scene.inputs);
    for (const std::string& gap : report.gaps) console.warn(gap);
    return report;
}

void warnOfGaps(const Scene& scene, const Console& console) {
    if (scene.inputs.draw.number == 0) return;
    for (const std::string& gap : gapsOf(*scene.captured->capture(), scene.inputs.draw.number))
        console.warn(gap);
}

}  // namespace fragscope
