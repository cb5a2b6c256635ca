#pragma once

// How a state moves through a run, and what opening or closing a tool brings with it.

#include "eval/trace.h"
#include "figure/state.h"

namespace fragscope {

class Figure;

/// Remembers where the reader is, for `goBack`.
void markTrail(FigureState& state);
void goBack(const Figure& figure, FigureState& state);

/// For a tool that `followsChosen`: takes the chosen value for its subject, and goes on to the
/// write behind it if it only names a variable or makes a call.
void followChosen(const Figure& figure, FigureState& state);

/// Starts the comparison that the open tool needs. With none open, it ends any, and lets go of the
/// pins that the trail led to.
void settleTool(const Figure& figure, FigureState& state);

inline namespace deferred {

/// Pins the calls and iterations of an event of the probed run, and shows its picture.
void goToEvent(const Figure& figure, EventId event, FigureState& state);

/// Shows a site's picture, if it has one.
void goToSite(const Outline& outline, SiteId site, FigureState& state);

/// For a tool that `leads`: takes the reader to its conclusion, if it has one yet.
void followLead(Figure& figure, bool awaitsGpu);

}  // namespace deferred
}  // namespace fragscope
