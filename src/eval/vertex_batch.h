#pragma once

#include <optional>

#include "draw/stage_inputs.h"
#include "eval/lane_layout.h"

namespace fragscope::eval {

/// Runs the vertex stage for a range of vertices, as many at a time as the machine has lanes.
/// Vertices are numbered through the instances: the second instance's follow the first's.
class VertexBatch : public LaneLayout {
public:
    /// The shader must outlive it.
    VertexBatch(const Shader& shader, std::shared_ptr<const Bytecode> code, Inputs inputs,
                Observer& observer, std::uint32_t first, std::uint32_t end);

    [[nodiscard]] bool done() const { return next_ >= end_; }
    /// Returns whether a batch has just been finished. Its `lanes` can be read until the next call.
    bool run(std::int64_t& fuel);
    [[nodiscard]] const Lanes& lanes() const { return lanes_; }
    [[nodiscard]] std::uint32_t laneCount() const { return laneCount_; }
    /// The first of the batch that ran out of operations.
    [[nodiscard]] std::optional<std::uint32_t> exhaustedVertex() const;

    /// What an Input of the vertex stage holds at a vertex.
    [[nodiscard]] std::vector<Word> inputAt(const Variable& input, std::uint32_t vertex) const;

private:
    void start();
    [[nodiscard]] Word scalarOf(const Variable& input, const InputSource& source,
                                std::uint32_t scalar, std::uint32_t vertex) const;

    const Shader& shader_;
    Inputs inputs_;
    std::uint32_t next_;
    std::uint32_t end_;
    bool running_ = false;
    Lanes lanes_{};
    std::uint32_t laneCount_ = 0;
};

}  // namespace fragscope::eval
