#include "eval/geometry.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fragscope::eval {
namespace {

constexpr std::uint32_t kPointSizeWord = 4;
constexpr std::int64_t kFuelPerShape = 8;

}  // namespace

Geometry::Geometry(std::shared_ptr<const Shader> shader, std::shared_ptr<const Bytecode> vertexCode,
                   const Inputs& inputs)
    : shader_(std::move(shader)),
      vertexCode_(std::move(vertexCode)),
      key_(keyOf(inputs)),
      screen_{inputs.width,         inputs.height,
              inputs.driver,        inputs.fixed.viewport.value_or(inputs.frame()),
              inputs.fixed.culling, inputs.fixed.frontIsClockwise},
      stride_(kPointSizeWord + 1) {
    if (!shader_->vertex) return;
    const std::uint32_t instances = instancesOf(shader_->draw, mesh());
    vertexCount_ = mesh().vertexCount * instances;
    shapeCount_ = mesh().primitiveCount() * instances;

    offsets_.resize(shader_->vertex->variables.size(), kNoRow);
    for (const Variable& output : shader_->vertex->variables) {
        if (output.system == SystemValue::Position) offsets_[output.id] = 0;
        if (output.system == SystemValue::PointSize) offsets_[output.id] = kPointSizeWord;
    }
    for (const Uniform& input : shader_->stageInputs) {
        if (!input.output || offsets_[input.output->id] != kNoRow) continue;
        offsets_[input.output->id] = stride_;
        stride_ += input.output->type.scalarCount();
    }
    words_.resize(std::size_t{stride_} * vertexCount_);
    batch_ = std::make_unique<VertexBatch>(*shader_, vertexCode_, inputs, nobody_, 0, vertexCount_);
    index_ = BoxIndex(inputs.width, inputs.height, shapeCount_);
}

Inputs Geometry::keyOf(const Inputs& inputs) const {
    Inputs key{.width = inputs.width,
               .height = inputs.height,
               .mesh = inputs.mesh,
               .fixed = inputs.fixed,
               .driver = inputs.driver,
               .operationBudget = inputs.operationBudget};
    if (!shader_->vertex) return key;
    const auto keep = [&](std::uint32_t offset, std::uint32_t count) {
        for (const Word word : std::span(inputs.uniforms).subspan(offset, count))
            key.uniforms.push_back(word);
    };
    for (const Variable& variable : shader_->vertex->variables) {
        if (variable.storage != Storage::Uniform || !variable.used) continue;
        keep(shader_->offsetOf(variable), variable.type.scalarCount());
        if (variable.type.base == Base::Sampler || variable.type.structure)
            key.textures = inputs.textures;
    }
    for (const Uniform& input : shader_->stageInputs) {
        if (!input.attribute.empty()) keep(input.offset, input.type.scalarCount() + 1);
    }
    return key;
}

bool Geometry::isFor(const Bytecode* vertexCode, const Inputs& inputs) const {
    return vertexCode == vertexCode_.get() && keyOf(inputs) == key_;
}

bool Geometry::prepare(std::int64_t& fuel) {
    const std::scoped_lock lock(preparing_);
    while (batch_ && !batch_->done()) {
        if (fuel <= 0 || !batch_->run(fuel)) return false;
        keepOutputs();
        exhaustedVertex_ = batch_->exhaustedVertex();
        if (exhaustedVertex_) break;
    }
    batch_.reset();
    for (; !exhaustedVertex_ && index_.size() < shapeCount_; fuel -= kFuelPerShape) {
        if (fuel <= 0) return false;
        const Corners corners = cornersOf(index_.size());
        const Rect box = boundsOf(corners, screen_);
        index_.add(box);
        if (inView_ || box.width == 0) continue;
        Screen2d unculled = screen_;
        unculled.culling = Culling::None;
        inView_ = Shape(corners, screen_).coverOf(box) != Shape::Cover::None;
        culledSome_ |= !inView_ && Shape(corners, unculled).coverOf(box) != Shape::Cover::None;
    }
    return true;
}

void Geometry::keepOutputs() {
    Word* const first = &words_[std::size_t{stride_} * batch_->pixelOf(0).x];
    for (const Variable& output : shader_->vertex->variables) {
        if (offsets_[output.id] == kNoRow || batch_->machine().row(output, 0) == nullptr) continue;
        for (std::uint32_t scalar = 0; scalar < output.type.scalarCount(); ++scalar) {
            const Word* row = batch_->machine().row(output, scalar);
            for (std::uint32_t lane = 0; lane < batch_->laneCount(); ++lane)
                first[lane * stride_ + offsets_[output.id] + scalar] = row[lane];
        }
    }
}

Corners Geometry::cornersOf(std::uint32_t id) const {
    const Mesh& drawn = mesh();
    const std::uint32_t count = fragscope::cornersOf(drawn.primitive);
    const std::uint32_t firstIndex = id % drawn.primitiveCount() * count;
    const std::uint32_t firstVertex = id / drawn.primitiveCount() * drawn.vertexCount;
    Corners corners{drawn.primitive};
    for (std::uint32_t corner = 0; corner < 3; ++corner) {
        const std::uint32_t vertex =
            firstVertex + drawn.indices[firstIndex + std::max(corner + count, 3U) - 3];
        corners.vertices[corner] = vertex;
        const Word* words = &words_[std::size_t{stride_} * vertex];
        for (std::size_t axis = 0; axis < 4; ++axis)
            corners.positions[corner][axis] = floatOf(words[axis]);
        // The rasteriser has OpenGL's clip space.
        if (shader_->vertex->rules.clipsFromZero)
            corners.positions[corner][2] = 2 * floatOf(words[2]) - floatOf(words[3]);
        if (count == 1)
            corners.pointSize = std::fmin(std::fmax(floatOf(words[kPointSizeWord]), 1.0F),
                                          static_cast<float>(screen_.driver.largestPoint));
    }
    return corners;
}

void Geometry::findShapes(const Rect& rect, std::vector<std::uint32_t>& found) const {
    if (shader_->vertex) return index_.find(rect, found);
    found.assign(1, 0);
}

Shape Geometry::shapeOf(std::uint32_t id) const {
    return shader_->vertex ? Shape(cornersOf(id), screen_) : Shape();
}

Word Geometry::outputAt(const Variable& output, std::uint32_t scalar, std::uint32_t vertex) const {
    return words_[std::size_t{stride_} * vertex + offsets_[output.id] + scalar];
}

}  // namespace fragscope::eval
