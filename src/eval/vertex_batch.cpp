#include "eval/vertex_batch.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace fragscope::eval {

VertexBatch::VertexBatch(const Shader& shader, std::shared_ptr<const Bytecode> code, Inputs inputs,
                         Observer& observer, std::uint32_t first, std::uint32_t end)
    : LaneLayout(std::move(code), inputs, observer),
      shader_(shader),
      inputs_(std::move(inputs)),
      next_(first),
      end_(end) {
    std::iota(laneX_.begin(), laneX_.end(), 0);
}

Word VertexBatch::scalarOf(const Variable& input, const InputSource& source, std::uint32_t scalar,
                           std::uint32_t vertex) const {
    const std::uint32_t count = inputs_.mesh->vertexCount;
    if (input.system == SystemValue::VertexId) return vertex % count;
    if (input.system == SystemValue::InstanceId) return vertex / count;
    if (!source.value.empty()) return source.value[scalar];
    const Mesh::Attribute* attribute = source.attribute;
    if (!attribute || scalar >= attribute->size)
        return wordFromNumber(input.type.base, scalar % input.type.rows == 3 ? 1 : 0);
    const std::size_t element = attribute->perInstance
                                    ? vertex / count % (attribute->values.size() / attribute->size)
                                    : vertex % count;
    const float value = attribute->values[element * attribute->size + scalar];
    return input.type.base == Base::Float ? wordOf(value) : wordFromNumber(input.type.base, value);
}

std::vector<Word> VertexBatch::inputAt(const Variable& input, std::uint32_t vertex) const {
    const InputSource source = sourceOf(shader_, inputs_, input);
    std::vector<Word> value(input.type.scalarCount());
    for (std::uint32_t scalar = 0; scalar < value.size(); ++scalar)
        value[scalar] = scalarOf(input, source, scalar, vertex);
    return value;
}

void VertexBatch::start() {
    origin_.x = static_cast<int>(next_);
    laneCount_ = std::min(end_ - next_, machine_.code().blockCount * kBlockLanes);
    lanes_ = {};
    for (std::uint32_t lane = 0; lane < laneCount_; ++lane) insert(lanes_, lane);
    for (const Variable& input : shader_.vertex->variables) {
        if (input.storage != Storage::Input || machine_.row(input, 0) == nullptr) continue;
        const InputSource source = sourceOf(shader_, inputs_, input);
        for (std::uint32_t scalar = 0; scalar < input.type.scalarCount(); ++scalar) {
            Word* const row = machine_.row(input, scalar);
            for (std::uint32_t lane = 0; lane < laneCount_; ++lane)
                row[lane] = scalarOf(input, source, scalar, next_ + lane);
        }
    }
    machine_.start(lanes_, {});
}

bool VertexBatch::run(std::int64_t& fuel) {
    constexpr std::int64_t kFuelPerVertex = 16;
    if (!std::exchange(running_, true)) start();
    if (!machine_.run(fuel)) return false;
    fuel -= kFuelPerVertex * laneCount_;
    running_ = false;
    next_ += laneCount_;
    return true;
}

std::optional<std::uint32_t> VertexBatch::exhaustedVertex() const {
    std::optional<std::uint32_t> first;
    forEachLane(machine_.exhausted(), [&](std::uint32_t lane) {
        if (!first) first = pixelOf(lane).x;
    });
    return first;
}

}  // namespace fragscope::eval
