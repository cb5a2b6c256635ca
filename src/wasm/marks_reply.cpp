#include "wasm/marks_reply.h"

#include <array>

namespace fragscope {

void writeLine(Line line, Reply& reply) {
    reply.field("file", line.file).field("line", line.number);
}

void writeLineMarks(const LineMarks& marks, Reply& reply) {
    constexpr std::array kKinds{"hazard", "mild", "gpu", "culprit"};
    reply.object().key("notes").array();
    for (const LineNote& note : marks.notes) {
        writeLine(note.line, reply.object());
        reply.field("kind", kKinds.at(static_cast<std::size_t>(note.kind)))
            .field("text", note.text)
            .end();
    }
    reply.end().key("costs").array();
    for (const LineCost& cost : marks.costs) {
        writeLine(cost.line, reply.object());
        reply.field("operations", cost.operations).end();
    }
    reply.end();
    if (marks.lit) {
        reply.key("lit").array();
        for (const Line line : *marks.lit) {
            writeLine(line, reply.object());
            reply.end();
        }
        reply.end();
    }
    reply.end();
}

}  // namespace fragscope
