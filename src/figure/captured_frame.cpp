#include "figure/captured_frame.h"

#include <algorithm>
#include <cmath>

#include "capture/captured_inputs.h"
#include "capture/writers.h"
#include "languages/check_passes.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// It stands in for a text that has never compiled, so that the other draws stay within reach.
std::shared_ptr<const GoodPasses> passesThatDrawNothing(const std::string& file) {
    const std::string vertex = "nothing.vert";
    Sources sources{file,
                    {{file, "void main() {}"}, {vertex, "void main() { gl_Position = vec4(0); }"}}};
    sources.vertex = vertex;
    sources.mesh = "nothing.capture";
    return std::make_shared<GoodPasses>(checkPasses(std::move(sources)));
}

bool isCheckOf(const Sources& sources, const Checked& checked) {
    return checked.shader && std::ranges::all_of(checked.files, [&](const SourceFile& file) {
               const auto text = sources.files.find(file.name());
               return file.role() != FileRole::Author ||
                      (text != sources.files.end() && text->second == file.text());
           });
}

class DrawReader final : public PastReader {
public:
    explicit DrawReader(std::shared_ptr<const CapturedFrame> frame) : frame_(std::move(frame)) {}

    std::optional<PassMoment> reach(const Place& place, Deadline /*deadline*/) override {
        const Capture& capture = *frame_->capture();
        const GoodShader& good =
            *frame_->programOf(place.draw.number).passes->named(place.pass).good;
        Inputs inputs = good.defaults;
        inputs.mesh = std::make_shared<Mesh>();
        feedCapturedDraw(capture, place.draw, *good.shader, inputs);
        feedHostInputs(*good.shader, {}, inputs);
        inputs.corner = place.corner;
        return PassMoment{good.outline, good.evaluator, std::move(inputs), nullptr};
    }

    std::optional<std::shared_ptr<const Probed>> askGpu(const Place& /*place*/,
                                                        const Probed& /*cpus*/) override {
        return nullptr;
    }

private:
    std::shared_ptr<const CapturedFrame> frame_;
};

}  // namespace

std::shared_ptr<const CapturedFrame> CapturedFrame::of(const Bundle& bundle,
                                                       const CapturedFrame* before) {
    if (!bundle.meshes) return nullptr;
    for (const auto& [name, file] : *bundle.meshes) {
        for (int number = file.capture ? file.capture->drawCount() : 0; number > 0; --number) {
            if (file.capture->draw(number).file != bundle.sources.main) continue;
            const auto frame = std::make_shared<CapturedFrame>();
            frame->capture_ = file.capture;
            frame->sources_ = bundle.sources;
            frame->opening_ = number;
            if (before && before->capture_ == file.capture) frame->programs_ = before->programs_;
            for (auto& [shader, kept] : frame->programs_)
                kept.isCurrent = isCheckOf(bundle.sources, kept.program.checked.back().checked);
            return frame;
        }
    }
    return nullptr;
}

std::optional<std::string> CapturedFrame::lackOf(int draw) const {
    if (draw >= 1 && draw <= capture_->drawCount()) return {};
    return "the capture has draws 1 to " + std::to_string(capture_->drawCount());
}

DrawChoice CapturedFrame::resolve(DrawChoice choice) const {
    return lackOf(choice.number) ? DrawChoice{opening_} : choice;
}

glm::ivec2 CapturedFrame::frameOf(DrawChoice choice) const {
    const Rect frame = capture_->targetOf(resolve(choice).number).shownPart();
    return {frame.width, frame.height};
}

const CapturedFrame::Program& CapturedFrame::programOf(int draw) const {
    const std::string& file = capture_->draw(draw).file;
    auto& [program, isCurrent] = programs_[file];
    if (std::exchange(isCurrent, true)) return program;
    Sources sources = sources_;
    sources.main = file;
    sources.files.try_emplace(file);
    program.checked = checkPasses(std::move(sources));
    if (mergePasses(program.checked, 0).shader) {
        program.passes = std::make_shared<GoodPasses>(program.checked);
        program.hasCompiled = true;
    }
    if (!program.passes) program.passes = passesThatDrawNothing(file);
    return program;
}

std::unique_ptr<PastReader> CapturedFrame::open() const {
    return std::make_unique<DrawReader>(shared_from_this());
}

std::optional<RunOutput> CapturedFrame::writerOf(const Place& reader, const Inputs& inputs,
                                                 std::uint32_t texture,
                                                 const WeightedTexel& texel) const {
    const CapturedImage* image = capture_->imageBehind(inputs.textures[texture].image.get());
    if (!image) return {};
    const bool isFinite =
        std::ranges::all_of(texel.value, [](float each) { return std::isfinite(each); });
    const std::optional<DrawnPixel> writer =
        writerOfTexel(*capture_, reader.draw.number, *image, texel.level, texel.layer,
                      {texel.x, texel.y}, !isFinite);
    if (!writer || !capture_->targetOf(writer->draw).shownPart().holds(writer->pixel)) return {};
    return outputOf(*writer, reader.frame);
}

bool CapturedFrame::mayDiscard(int draw) const {
    const auto text = sources_.files.find(capture_->draw(draw).file);
    return text != sources_.files.end() && text->second.find("discard") != std::string::npos &&
           programOf(draw).passes->image().shader().fragment->discards;
}

}  // namespace deferred
}  // namespace fragscope
