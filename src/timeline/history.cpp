#include "timeline/history.h"

#include <algorithm>
#include <utility>

#include "instrument/instrument.h"
#include "program/pass.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// More would make going back no quicker that anyone could notice.
constexpr std::size_t kMostCheckpoints = 64;

/// The printed code has no comments and none of the author's names.
bool drawsAlike(const BufferPass& a, const BufferPass& b) {
    const auto isFedAlike = [](const Uniform& one, const Uniform& other) {
        return one.name == other.name;
    };
    const auto printed = [](const BufferPass& pass) {
        InstrumentRequest request;
        request.fit(*pass.shader, pass.inputs);
        return instrument(*pass.shader, request);
    };
    if (a.name != b.name || a.inputs != b.inputs) return false;
    if (a.shader == b.shader) return true;
    const GpuCode code = printed(a);
    return code.refusal.empty() && code == printed(b) &&
           std::ranges::equal(a.shader->uniforms, b.shader->uniforms, isFedAlike) &&
           std::ranges::equal(a.shader->stageInputs, b.shader->stageInputs, isFedAlike);
}

}  // namespace

History::History(Plan plan, InputRecord record, Machines machines)
    : plan_(std::move(plan)), record_(std::move(record)), machines_(machines) {
    if (machines_.gpu) gpuBuffers_.emplace(*machines_.gpu);
    assignDuties();
}

void History::assignDuties() {
    duties_.clear();
    audits_.clear();
    for (const BufferPass& pass : plan_.passes) {
        Duty& duty = duties_.emplace_back();
        if (!machines_.gpu) continue;
        duty.reason = gpuBuffers_->obstacleTo(pass.form);
        if (duty.reason.empty()) duty.reason = machines_.gpu->reasonToAvoid(*pass.shader);
        if (duty.reason.empty()) duty.drawer = Drawer::Gpu;
    }
}

void History::setInput(int frame, const FrameInput& input) {
    if (record_.set(frame, input)) noteChange(frame);
}

void History::setUniforms(int frame, const UniformValues& uniforms) {
    record_.setUniforms(frame, uniforms);
    noteChange(frame);
}

void History::revise(Plan plan, int frame, const Buffers& before) {
    const Plan old = std::exchange(plan_, std::move(plan));
    if (std::ranges::equal(old.passes, plan_.passes, drawsAlike)) {
        if (!std::ranges::equal(old.passes, plan_.passes, {}, &BufferPass::form, &BufferPass::form))
            noteChange(frame);
        return;
    }
    assignDuties();
    noteChange(-1);
    if (frame > firstFrame_) {
        unedited_ = {old, firstFrame_, inherited_, before};
    } else if (unedited_ && std::ranges::equal(unedited_->plan.passes, plan_.passes, drawsAlike)) {
        const Unedited was = *std::exchange(unedited_, {});
        firstFrame_ = was.firstFrame;
        inherited_ = was.inherited;
        return keep(frame, was.before);
    }
    firstFrame_ = frame;
    inherited_.clear();
    for (std::size_t i = 0; frame > 0 && i < plan_.passes.size(); ++i) {
        const BufferPass& pass = plan_.passes[i];
        const auto same = std::ranges::find(old.passes, pass.name, &BufferPass::name);
        const bool fits = same != old.passes.end() && same->inputs.frame() == pass.inputs.frame();
        inherited_.push_back(fits ? before[same - old.passes.begin()] : blankFor(i));
        if (!pass.keepsOlder()) inherited_.back().older.reset();
    }
}

void History::noteChange(int frame) {
    checkpoints_.dropAfter(frame);
    if (halt_ && halt_->frame >= frame) halt_.reset();
    while (!changes_.empty() && changes_.rbegin()->second >= frame)
        changes_.erase(std::prev(changes_.end()));
    changes_[++revision_] = frame;
    // Whoever has not looked for this long is told of an earlier frame, which is safe.
    constexpr std::size_t kMostChangesKept = 64;
    if (changes_.size() > kMostChangesKept) {
        std::next(changes_.begin())->second = changes_.begin()->second;
        changes_.erase(changes_.begin());
    }
}

int History::firstChangeSince(std::uint32_t revision) const {
    const auto change = changes_.upper_bound(revision);
    return change == changes_.end() ? INT32_MAX : change->second;
}

std::size_t History::bytesOfAFrame() const {
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < plan_.passes.size(); ++i) {
        const BufferPass& pass = plan_.passes[i];
        const std::size_t texels = pass.form.texels();
        const std::size_t onGpu = pass.form.isCube ? sizeof(Texel) / 2 : sizeof(Texel);
        // The GPU keeps a copy of what the CPU drew.
        const std::size_t each =
            (machines_.gpu ? onGpu : 0) + (duties_[i].drawer == Drawer::Gpu ? 0 : sizeof(Texel));
        bytes += (pass.form.mipmapped ? texels + texels / 3 : texels) * each *
                 (pass.keepsOlder() ? 2 : 1);
    }
    return bytes;
}

std::size_t History::bytes() const {
    // What was there before the first frame is, but for a removed pass, what it inherited.
    const std::size_t inherited =
        (inherited_.empty() ? 0 : 1) + (unedited_ && !unedited_->inherited.empty() ? 1 : 0);
    return record_.bytes() + (checkpoints_.count() + inherited) * bytesOfAFrame();
}

std::shared_ptr<const TextureImage> History::imageOf(const Keyboard& keys) const {
    std::erase_if(keyboards_, [](const auto& each) { return each.second.expired(); });
    std::shared_ptr<const TextureImage> image = keyboards_[keys].lock();
    if (!image) keyboards_[keys] = image = keyboardImage(keys);
    return image;
}

Inputs History::inputsAt(const Shader& shader, Inputs inputs, int frame, int face,
                         const Buffers& buffers, UniformValues uniforms) const {
    const FrameInput input = record_.at(frame);
    inputs.frameNumber = frame;
    inputs.face = face;
    for (const LiveRead& read : inputs.liveReads) {
        const auto pass = std::ranges::find(plan_.passes, read.image, &BufferPass::name);
        std::shared_ptr<const TextureImage>& image = inputs.textures[read.texture].image;
        if (read.image == kKeyboardImage) image = imageOf(input.keys);
        if (pass == plan_.passes.end() || buffers.empty()) continue;
        const Buffer& buffer = buffers[pass - plan_.passes.begin()];
        // It runs last of the buffers, so only Image comes after this frame's picture of it.
        const bool lags = read.image == kBackbufferPass && !shader.pass && buffer.older;
        image = lags ? buffer.older : buffer.latest;
    }
    HostState host{.time = frame / kFramesPerSecond,
                   .mouse = input.mouse.at,
                   .mouseStart = input.mouse.start,
                   .mouseDown = input.mouse.down,
                   .mouseJustPressed = input.mouse.pressed,
                   .date = plan_.date};
    if (host.date != Date()) host.date[3] += host.time;
    for (const auto& [name, values] : *input.uniforms) uniforms[name] = values;
    feedHostInputs(shader, host, inputs, uniforms);
    return inputs;
}

int History::startFor(int frame) const {
    const auto* checkpoint = checkpoints_.upTo(frame);
    return checkpoint ? checkpoint->first : firstFrame_;
}

Buffers History::buffersBefore(int start) {
    if (start > firstFrame_) return checkpoints_.upTo(start)->second;
    Buffers buffers = inherited_;
    while (buffers.size() < plan_.passes.size()) buffers.push_back(blankFor(buffers.size()));
    return buffers;
}

Buffer History::blankFor(std::size_t pass) {
    const BufferForm& form = plan_.passes[pass].form;
    if (duties_[pass].drawer == Drawer::Gpu) {
        if (auto image = gpuBuffers_->blank(form)) return {std::move(image)};
    }
    const std::vector<Texel> zeros(form.texels());
    return {makeFloatImage(form.shape(), form.format(), form.width, form.height, zeros,
                           form.mipmapped)};
}

void History::keep(int frame, const Buffers& before) {
    const std::size_t each = std::max<std::size_t>(bytesOfAFrame(), 1);
    const std::size_t others = bytes() - checkpoints_.count() * bytesOfAFrame();
    const std::size_t room = budget_ > others ? (budget_ - others) / each : 0;
    checkpoints_.keep(frame, before, std::min(room, kMostCheckpoints), firstFrame_);
}

PassJob History::startPass(std::size_t pass, int frame, const Buffers& buffers) {
    const BufferPass& own = plan_.passes[pass];
    std::vector<Inputs> faces(own.form.faces());
    for (int face = 0; face < own.form.faces(); ++face)
        faces[face] = inputsAt(*own.shader, own.inputs, frame, face, buffers);
    return {own,
            std::move(faces),
            own.keepsLeftPixels ? buffers[pass].older : nullptr,
            duties_[pass].drawer,
            machines_,
            gpuBuffers_ ? &*gpuBuffers_ : nullptr};
}

void History::finishPass(std::size_t pass, int frame, PassJob& job) {
    if (std::unique_ptr<GpuJob> audit = job.startAudit())
        audits_.push_back({pass, std::move(audit)});
    if (job.endless() && (!halt_ || frame < halt_->frame)) halt_ = {frame, pass, *job.endless()};
}

void History::leaveToCpu(std::size_t pass, std::string reason) {
    duties_[pass] = {Drawer::Cpu, std::move(reason)};
    // Frames that the GPU drew would not come out the same a second time.
    noteChange(-1);
}

bool History::awaitsAudits() {
    while (!audits_.empty()) {
        const GpuStatus status = audits_.front().job->advance();
        if (status == GpuStatus::Working) return true;
        if (status == GpuStatus::Failed) {
            duties_[audits_.front().pass] = {Drawer::GpuThenCpu, audits_.front().job->failure()};
            audits_.clear();
            noteChange(-1);
        } else {
            audits_.pop_front();
        }
    }
    return false;
}

}  // namespace deferred
}  // namespace fragscope
