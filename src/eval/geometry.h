#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "eval/box_index.h"
#include "eval/shape.h"
#include "eval/vertex_batch.h"

namespace fragscope::eval {

/// What the fragment stage is run on: the shapes that the vertex stage makes of the mesh, or else
/// the whole frame, as shape 0. Shapes are numbered in the order in which they are drawn, through
/// the instances. Jobs share it, on any thread, for as long as the vertex stage's inputs stay.
class Geometry {
public:
    Geometry(std::shared_ptr<const Shader> shader, std::shared_ptr<const Bytecode> vertexCode,
             const Inputs& inputs);

    /// Whether it is what these would make.
    [[nodiscard]] bool isFor(const Bytecode* vertexCode, const Inputs& inputs) const;
    /// Runs the vertex stage. Returns whether it has finished, which the rest needs.
    bool prepare(std::int64_t& fuel);

    [[nodiscard]] const Mesh& mesh() const { return *key_.mesh; }
    [[nodiscard]] const Screen2d& screen() const { return screen_; }
    [[nodiscard]] std::uint32_t vertexCount() const { return vertexCount_; }
    /// One that ran out of operations. If there is one, nothing is covered.
    [[nodiscard]] std::optional<std::uint32_t> exhaustedVertex() const { return exhaustedVertex_; }

    /// Whether the mesh has shapes, and none can cover a pixel; and whether culling is why.
    [[nodiscard]] bool hasVanished() const {
        return shapeCount_ > 0 && !inView_ && !exhaustedVertex_;
    }
    [[nodiscard]] bool culledSome() const { return culledSome_; }

    /// Those that may cover some of the rectangle, the last drawn first.
    void findShapes(const Rect& rect, std::vector<std::uint32_t>& found) const;
    [[nodiscard]] Shape shapeOf(std::uint32_t id) const;
    /// One scalar of an Output that a fragment's input reads.
    [[nodiscard]] Word outputAt(const Variable& output, std::uint32_t scalar,
                                std::uint32_t vertex) const;

private:
    [[nodiscard]] Inputs keyOf(const Inputs& inputs) const;
    void keepOutputs();
    [[nodiscard]] Corners cornersOf(std::uint32_t id) const;

    std::shared_ptr<const Shader> shader_;
    std::shared_ptr<const Bytecode> vertexCode_;
    Inputs key_;  // Without what only the fragment stage reads.
    Screen2d screen_;
    std::uint32_t vertexCount_ = 0;
    std::uint32_t shapeCount_ = 0;

    std::mutex preparing_;
    Observer nobody_;
    std::unique_ptr<VertexBatch> batch_;
    std::optional<std::uint32_t> exhaustedVertex_;
    /// Each vertex has `stride_` words: its position, its point size, and the outputs that are
    /// read.
    std::vector<Word> words_;
    std::uint32_t stride_ = 0;
    std::vector<std::uint32_t> offsets_;  // By the vertex stage's `Variable::id`, or kNoRow.
    BoxIndex index_;
    bool inView_ = false;
    bool culledSome_ = false;  // It is looked for only until one is in view.
};

}  // namespace fragscope::eval
