#include "inspect/varyings.h"

#include <algorithm>
#include <bit>

#include "inspect/format.h"
#include "program/sort.h"

namespace fragscope {

const Variable* positionOutputOf(const Program& program) {
    const auto found =
        std::ranges::find(program.variables, SystemValue::Position, &Variable::system);
    return found == program.variables.end() ? nullptr : &*found;
}

const Variable* outputBehind(const Outline& outline, const Trace& trace, const Variable& input,
                             std::uint32_t scalar) {
    if (!trace.winner || !outline.vertex()) return nullptr;
    if (input.system == SystemValue::FrontFacing ||
        (input.system == SystemValue::FragCoord && scalar >= 2)) {
        return positionOutputOf(outline.vertex()->program());
    }
    const auto found = std::ranges::find(trace.inputs, &input, &Trace::Input::variable);
    return found == trace.inputs.end() ? nullptr : found->output;
}

std::vector<Cell> cellsAtEndOf(const Trace& run, const Variable& variable) {
    std::vector<Cell> cells(variable.type.scalarCount());
    for (std::uint32_t i = 0; i < cells.size(); ++i)
        cells[i] = {static_cast<EventId>(run.events.size()), i, &variable};
    return cells;
}

bool takesFrom(const Winner& winner, std::size_t corner, const Variable& input) {
    return !input.flat || corner + 1 == winner.corners.size();
}

double weightOf(const Winner& winner, std::size_t corner, const Variable& input) {
    if (input.flat) return takesFrom(winner, corner, input) ? 1 : 0;
    if (!input.noPerspective) return winner.corners[corner].weight;
    const auto onScreen = [](const Winner::Corner& each) {
        const auto position = std::ranges::find_if(each.outputs, [](const Trace::Input& output) {
            return output.variable->system == SystemValue::Position;
        });
        return each.weight * floatOf(position->value[3]);
    };
    double sum = 0;
    for (const Winner::Corner& each : winner.corners) sum += onScreen(each);
    return onScreen(winner.corners[corner]) / sum;
}

std::vector<Cell> outputsBehind(const Outline& outline, const Trace& trace,
                                std::span<const Cell> given, std::size_t corner) {
    const auto end = static_cast<EventId>(trace.winner->corners[corner].run->events.size());
    std::vector<Cell> outputs;
    for (const auto& [event, scalar, input] : given) {
        const Variable* output = outputBehind(outline, trace, *input, scalar);
        if (!output || !takesFrom(*trace.winner, corner, *input)) continue;
        if (input->system == SystemValue::None) outputs.push_back({end, scalar, output});
        for (std::uint32_t i = 0; input->system != SystemValue::None && i < 4; ++i)
            outputs.push_back({end, i, output});
    }
    return outputs;
}

std::string nameOfCorner(const Winner& winner, std::size_t corner) {
    if (winner.primitive == Primitive::Points) return "the point";
    return (winner.primitive == Primitive::Lines ? "end " : "corner ") + std::to_string(corner + 1);
}

inline namespace deferred {

std::vector<Line> vertexLinesBehind(const Outline& outline, const Trace& trace, const Why& why) {
    std::vector<Line> lines;
    if (!trace.winner || !outline.vertex()) return lines;
    for (std::size_t corner = 0; corner < trace.winner->corners.size(); ++corner) {
        const Dataflow dataflow(*outline.vertex(), *trace.winner->corners[corner].run);
        const Why own = whyCells(dataflow, outputsBehind(outline, trace, why.givenCells, corner));
        lines.insert(lines.end(), own.lines.begin(), own.lines.end());
    }
    sortBy(lines);
    lines.erase(std::ranges::unique(lines).begin(), lines.end());
    return lines;
}

[[gnu::noinline]] std::string describeVanishing(const Trace::Vanished& vanished,
                                                Language language) {
    return std::string("Nothing is drawn, since ") +
           (vanished.isCulled ? "all that is in view faces the way that is culled"
                              : "none of the mesh is in view") +
           ". Vertex " + std::to_string(vanished.vertex) +
           (language == Language::Wgsl ? " has @builtin(position) " : " has gl_Position ") +
           formatBrief(Type::of(Base::Float, 4),
                       std::bit_cast<std::array<Word, 4>>(vanished.position));
}

std::string nameOfWinner(const Winner& winner, bool isInstanced) {
    std::string name =
        std::string(nameOfOne(winner.primitive)) + " " + std::to_string(winner.index);
    if (isInstanced) name += " of instance " + std::to_string(winner.instance);
    return name;
}

}  // namespace deferred
}  // namespace fragscope
