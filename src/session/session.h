#pragma once

#include <optional>
#include <string>
#include <vector>

#include "authoring/name_links.h"
#include "figure/live_figure.h"
#include "session/debugger.h"
#include "session/document.h"
#include "session/graph_session.h"

namespace fragscope {

/// One open shader or graph: all that the panes show and command, and nothing of how they look.
struct Session : LiveFigure {
    Session(Screen* screen, Gpu* gpu);

    /// Once, before anything else.
    void load(Document document);

    /// Returns whether it should be called again at the next frame.
    bool update(double seconds, Deadline deadline);
    /// The probed pixel alone, and what follows from the new values. It runs no frames.
    void updateValues(Deadline deadline);

    /// As ShowPass does. The debugger follows at once, since its sites are one pass's.
    void showPass(const std::string& name, std::optional<int> face = {});
    /// The next or the previous in the order in which they run, going round at the ends.
    /// Among the figure's `checkedPasses`, of which there must be some.
    [[nodiscard]] std::size_t shownPassIndex() const;
    void showNextPass(int direction);
    /// Also pauses.
    void stepFrame(int direction);
    void toggleMouseFeed();
    [[nodiscard]] bool readsKeyboard() const;
    /// Whether the pass on show is a buffer whose pixels are also Image's.
    [[nodiscard]] bool canKeepImage() const;

    /// Between the whole picture and a few pixels around the probed one.
    void toggleCloseUp();
    /// The picture of the next or the previous line that has one.
    void chooseNextLine(int direction);
    /// Selects a node of the graph, and shows its field and its lines.
    void chooseNode(NodeId id);
    void runTo(Line line);
    /// Shows where a name is defined. `goBack` returns to the line that uses it.
    void goToDefinition(const NameLink& link);
    /// The same for the name under the pointer.
    void goToPointedName();
    void goBack();
    /// Undoes the user's changes to the view, the clock and the uniforms.
    void reset();

    Debugger debugger{figure};
    std::optional<GraphSession> graph;

    bool pictureFocused = true;   // A shader that reads the keyboard gets the keys.
    bool picturePressed = false;  // The pointer's button went down on it, and still is.

    std::optional<Line> reveal;                // For the code pane to scroll to.
    std::optional<Line> pointedLine;           // Under the pointer, in the code pane.
    std::optional<std::uint32_t> pointedByte;  // Likewise, in that line's file.
    std::optional<Line> landing;               // Where the last jump to or from a definition led.
    std::vector<Line> trail;      // The lines from which definitions were gone to, oldest first.
    std::string_view wantedPane;  // For the layout to bring to the front.
    bool typesParams = false;     // For the node's pane to open its first field.
    std::string status;           // For the status bar to show for a while.
};

/// Without its folders.
[[nodiscard]] std::string_view baseName(std::string_view path);

}  // namespace fragscope
