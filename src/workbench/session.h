#pragma once

#include <optional>
#include <string>

#include "figure/gestures.h"
#include "figure/inspector.h"
#include "workbench/debugger.h"
#include "workbench/document.h"
#include "workbench/graph_session.h"

namespace fragscope {

/// One open shader or graph: all that the panes show and command, and nothing of how they look.
struct Session {
    Session(Screen* screen, Gpu* gpu);

    /// Once, before anything else.
    void load(Document document);

    /// Returns whether it should be called again at the next frame.
    bool update(double seconds, Deadline deadline);
    /// The probe alone, for answering the pointer in the frame in which it moved.
    void updateValues(Deadline deadline);

    /// Magnifies the picture's own pixels about a position, whatever camera the shader has.
    void magnify(glm::dvec2 position, double factor);
    /// Between the whole picture and a few pixels around the probed one.
    void toggleCloseUp();
    /// The picture of the next or the previous line that has one.
    void chooseNextLine(int direction);
    void runTo(Line line);
    /// Undoes the user's changes to the view, the clock and the uniforms.
    void reset();

    Figure figure;
    Gestures gestures{figure};
    Inspector inspector{figure};
    Debugger debugger{figure};
    std::optional<GraphSession> graph;

    std::optional<Line> reveal;       // For the code pane to scroll to.
    std::optional<Line> pointedLine;  // Under the pointer, in the code pane.
    std::string_view wantedPane;      // For the layout to bring to the front.
    std::string status;               // For the status bar to show for a while.
};

/// Without its folders.
[[nodiscard]] std::string_view baseName(std::string_view path);

}  // namespace fragscope
