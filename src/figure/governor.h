#pragma once

namespace fragscope {

/// How the latest picture is getting on.
struct DrawingPace {
    bool finished = false;
    double seconds = 0;  // Spent on it, compiling aside.
    double progress = 0;
    bool animating = false;
};

/// Adds up the time spent on work that is looked in on once a frame.
class Stopwatch {
public:
    /// `counts` is whether the time since the last call was spent on the work.
    void lap(bool counts);
    void reset() { seconds_ = 0; }
    [[nodiscard]] double seconds() const { return seconds_; }

private:
    double seconds_ = 0;
    double lastLap_ = 0;
};

/// Gives a slow shader fewer pixels, and gives them back if it becomes quick.
class Governor {
public:
    /// How many device pixels a shader pixel spans, along a side.
    [[nodiscard]] int coarseness() const { return coarseness_; }

    /// Call it after each slice of drawing.
    void observe(const DrawingPace& pace);
    /// For a new shader, which starts with every pixel unless the frame is held at its size.
    void restart(bool frameIsHeld);
    /// Every pixel, until the next `restart`.
    void insist();

private:
    int coarseness_ = 1;
    int slowFrames_ = 0;
    int refinements_ = 0;
    bool insisted_ = false;
};

}  // namespace fragscope
