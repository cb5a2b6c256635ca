#pragma once

// The page calls commands by name and gets JSON back. web/element/protocol.ts lists them.

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "figure/live_figure.h"
#include "inspect/json_writer.h"

namespace fragscope {

/// A command's answer.
using Reply = JsonWriter;

/// Hands pictures to the script, which knows whose command is running.
class ScriptScreen final : public Screen {
public:
    void show(GpuFrame& frame, const Painting& painting, int width, int height) override;
    void show(const Image& image) override;
    static void showOverlay(const Image& image);
};

/// One figure, and how much of its view the page has.
struct Session : LiveFigure {
    using LiveFigure::LiveFigure;

    decltype(Bundle::images) images;
    std::map<std::string, std::string> refusedImages;
    Revisions sent;
    std::uint32_t sentPicture = 0;
    std::uint32_t sentSurvey = 0;
    std::vector<std::string> readouts;
};

/// A command's arguments, sorted by kind. Booleans are numbers, and bytes are text.
struct Call {
    std::vector<std::string> texts;
    std::vector<double> numbers;

    [[nodiscard]] int integer(std::size_t index) const { return static_cast<int>(numbers[index]); }
    [[nodiscard]] bool flag(std::size_t index) const { return numbers[index] != 0; }
    [[nodiscard]] glm::dvec2 pair(std::size_t first) const {
        return {numbers[first], numbers[first + 1]};
    }
};

struct Command {
    std::string_view name;
    void (*run)(Session& session, Call& call, Reply& reply);
};

[[nodiscard]] std::span<const Command> figureCommands();
[[nodiscard]] std::span<const Command> queryCommands();
[[nodiscard]] std::span<const Command> toolCommands();
[[nodiscard]] std::span<const Command> depthCommands();
[[nodiscard]] std::span<const Command> editorCommands();

/// The parts of the view that changed since the last time, and the small ones always.
void writeView(Session& session, Reply& reply);
void writeInspection(Session& session, Reply& reply);
void writeListedLine(const ListedLine& line, int indent, Reply& reply);
void writeLineValues(const Occurrences& occurrences, const LineValues& line, Reply& reply);
void writeLegend(const Legend* legend, Reply& reply);
void writePoint(Reply& reply, std::string_view name, glm::dvec2 point);
void writePlot(const Plot& plot, Reply& reply);
void writeValue(const ShownValue& value, Reply& reply);
void writeRuns(const std::vector<CodeRun>& runs, std::size_t indent, Reply& reply);
void writeProblems(const std::vector<SettingProblem>& problems, Reply& reply);

}  // namespace fragscope
