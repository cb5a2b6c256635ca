#include "figure/gestures.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "figure/frame_commands.h"
#include "figure/view.h"

namespace fragscope {
namespace {

// In stage pixels.
constexpr double kMouseReach = 12;
constexpr double kFingerReach = 22;
constexpr double kMouseSlop = 3;
constexpr double kFingerSlop = 6;
constexpr double kSwipeSlop = 10;  // Far enough to tell a scroll from a sideways drag.
constexpr double kGripDistance = 46;

constexpr double kSecondsAcrossRange = 2;
/// What one press is worth, so that the briefest tap moves something.
constexpr double kTapSeconds = 0.04;

double lengthOf(glm::dvec2 vector) { return std::hypot(vector.x, vector.y); }

std::string_view withoutModifier(std::string_view key) { return key.substr(key.find('+') + 1); }

/// A code below 10 would be taken for that digit's key.
std::string keyForShader(std::string_view key, int code) {
    return code >= 10 ? std::to_string(code) : std::string(withoutModifier(key));
}

glm::ivec2 arrowOf(std::string_view key) {
    return {(key == "Right") - (key == "Left"), (key == "Up") - (key == "Down")};
}

void pointAtStage(Figure& figure, glm::dvec2 point) {
    const Viewport& viewport = figure.viewport();
    figure.apply(PointAt{viewport.positionFromPixel(viewport.pixelFromStage(point))});
}

void placeHandle(Figure& figure, const std::string& name, glm::dvec2 point) {
    const Uniform* uniform = figure.uniformNamed(name);
    if (!uniform || !uniform->annotation.handle) return;
    // Kept on the stage, where it can be picked up again.
    const glm::dvec2 size = figure.stage().size;
    point = {std::clamp(point.x, 0.0, size.x), std::clamp(point.y, 0.0, size.y)};
    const Viewport& viewport = figure.viewport();
    const glm::dvec2 value = viewport.spaceFromPosition(
        *uniform->annotation.handle, viewport.positionFromStage(point), figure.view());
    figure.apply(SetUniform{name, {value.x, value.y}});
}

void feedMouse(Figure& figure, const PointerInput& input) {
    if (input.phase == PointerPhase::Up || input.phase == PointerPhase::Cancel)
        return figure.apply(FeedMouse{});
    figure.apply(FeedMouse{figure.viewport().pixelFromStage(input.point),
                           input.phase == PointerPhase::Down});
}

bool takesKeys(const Figure& figure) {
    if (readsKeyboard(*figure.passes(), figure.state())) return true;
    return std::ranges::any_of(figure.controls(), [](const Control& control) {
        return !control.uniform->annotation.keys.empty();
    });
}

}  // namespace

glm::dvec2 gripPoint(const Figure& figure) {
    const glm::dvec2 point = probeMark(figure).point;
    const bool room = point.y + kGripDistance + kFingerReach <= figure.stage().size.y;
    return point + glm::dvec2(0, room ? kGripDistance : -kGripDistance);
}

void Gestures::pointer(const PointerInput& input) {
    if (!figure_->shader()) return;
    const auto contact = std::ranges::find(contacts_, input.id, &Contact::id);
    if (input.phase == PointerPhase::Down) {
        if (contact != contacts_.end()) contacts_.erase(contact);
        if (contacts_.size() < 2) press(input);
    } else if (contact == contacts_.end()) {
        const bool hover = input.phase == PointerPhase::Move && !input.touch && contacts_.empty();
        if (hover && !figure_->state().pinned) pointAtStage(*figure_, input.point);
    } else if (input.phase == PointerPhase::Move) {
        follow(input, contact);
    } else {
        contacts_.erase(contact);
        if (drag_ == Drag::Mouse) {
            feedMouse(*figure_, input);
        } else if (input.phase == PointerPhase::Up && !moved_) {
            click(input);
        } else if (input.phase == PointerPhase::Cancel && press_.mayScroll && moved_) {
            takeBackDrag();
        }
    }
}

void Gestures::follow(const PointerInput& input, std::vector<Contact>::iterator contact) {
    if (!moved_) {
        const glm::dvec2 way = input.point - press_.point;
        const double slop = press_.mayScroll ? kSwipeSlop : input.touch ? kFingerSlop : kMouseSlop;
        moved_ = lengthOf(way) > slop;
        if (!moved_ && drag_ != Drag::Mouse) return;
        if (press_.mayScroll && std::abs(way.y) >= std::abs(way.x) && drag_ != Drag::Mouse) {
            drag_ = Drag::Scroll;
        }
    }
    const glm::dvec2 previous = std::exchange(contact->point, input.point);
    if (contacts_.size() == 2) {
        pinch(previous, input.point, contacts_[contact == contacts_.begin() ? 1 : 0].point);
    } else {
        drag(input, previous);
    }
}

/// A swipe that set out sideways has turned out to be a scroll.
void Gestures::takeBackDrag() {
    if (drag_ == Drag::Pinch || drag_ == Drag::Scroll) return;
    figure_->apply(TakeBackDrag{beforePress_, drag_ != Drag::Probe});
}

void Gestures::press(const PointerInput& input) {
    contacts_.push_back({input.id, input.point});
    if (contacts_.size() == 2) {
        if (drag_ == Drag::Mouse) feedMouse(*figure_, {PointerPhase::Up});
        drag_ = Drag::Pinch;
        moved_ = true;
        return;
    }
    press_ = input;
    beforePress_ = figure_->state();
    moved_ = false;

    double nearest = input.touch ? kFingerReach : kMouseReach;
    const auto grab = [&](Drag drag, glm::dvec2 target, glm::dvec2 offset) {
        if (lengthOf(target - input.point) > nearest) return false;
        nearest = lengthOf(target - input.point);
        drag_ = drag;
        offset_ = offset;
        return true;
    };
    const Uniform* camera = figure_->camera();
    // One finger cannot pan, since a swipe must scroll the page.
    const bool moves =
        input.touch ? camera && camera->annotation.orbit : camera || figure_->state().lens.zoom > 1;
    drag_ = figure_->state().dragSetsMouse ? Drag::Mouse : moves ? Drag::Camera : Drag::Probe;
    offset_ = {0, input.touch ? -kGripDistance : 0};
    if (input.touch && drag_ != Drag::Mouse) {
        const glm::dvec2 crosshair = probeMark(*figure_).point;
        grab(Drag::Probe, crosshair, offset_);
        grab(Drag::Probe, gripPoint(*figure_), crosshair - input.point);
    }
    for (const HandleMark& mark : handleMarks(*figure_)) {
        if (grab(Drag::Handle, mark.point, mark.point - input.point)) handle_ = mark.uniform;
    }
    if (drag_ == Drag::Mouse) feedMouse(*figure_, input);
}

void Gestures::drag(const PointerInput& input, glm::dvec2 previous) {
    const Viewport& viewport = figure_->viewport();
    switch (drag_) {
        case Drag::Handle: placeHandle(*figure_, handle_, input.point + offset_); break;
        case Drag::Mouse: feedMouse(*figure_, input); break;
        case Drag::Probe: pointAtStage(*figure_, input.point + offset_); break;
        case Drag::Camera:
            figure_->apply(MoveCamera{
                {viewport.positionFromStage(previous), viewport.positionFromStage(input.point)}});
            if (!input.touch && !figure_->state().pinned) pointAtStage(*figure_, input.point);
            break;
        case Drag::Pinch:  // The finger that stayed behind.
        case Drag::Scroll: break;
    }
}

void Gestures::pinch(glm::dvec2 from, glm::dvec2 to, glm::dvec2 other) {
    const Viewport& viewport = figure_->viewport();
    figure_->apply(
        MoveCamera{{viewport.positionFromStage((from + other) / 2.0),
                    viewport.positionFromStage((to + other) / 2.0),
                    std::max(1.0, lengthOf(to - other)) / std::max(1.0, lengthOf(from - other))}});
}

void Gestures::click(const PointerInput& input) {
    const FigureState& state = figure_->state();
    if (input.touch) {
        pointAtStage(*figure_, press_.point);
    } else if (state.chosen && state.comparing == Comparison::None &&
               !(state.tool.tool && state.tool.tool->followsChosen)) {
        figure_->apply(ChooseSite{});
    } else if (press_.unfocused && !state.pinned && takesKeys(*figure_)) {
        // The reader clicked in order to press keys, and wants to see them act.
        pointAtStage(*figure_, input.point);
    } else if (state.pinned && lengthOf(probeMark(*figure_).point - input.point) <= kMouseSlop) {
        figure_->apply(Unpin{});
        pointAtStage(*figure_, input.point);
    } else {
        figure_->apply(PinPixel{figure_->viewport().pixelFromStage(input.point)});
    }
}

bool Gestures::keyDown(std::string_view key, bool onPicture, bool repeat, int code) {
    if (!figure_->shader()) return false;
    // The reader must still be able to leave, to unpin, and with Shift to move the probe. None of
    // that may change a frame that is being looked at.
    const bool isPlain = key != "Escape" && key != "Tab" && key == withoutModifier(key);
    const bool fed = onPicture && (isPlain || figure_->state().playing) &&
                     figure_->apply(FeedKey{keyForShader(key, code), true});
    if (pressBoundKey(key, repeat) || (fed && isPlain)) return true;
    const FigureState& state = figure_->state();
    if (key == "Escape" && (state.chosen || state.channel || state.shownWatch)) {
        figure_->apply(ChooseSite{});
        return true;
    }
    if ((key == "Escape" || (key == "Enter" && onPicture)) && state.pinned) {
        figure_->apply(Unpin{});
        return true;
    }
    if (!onPicture) return false;

    const Pixel pixel = figure_->pixel();
    const Viewport& viewport = figure_->viewport();
    const std::string_view plain = withoutModifier(key);
    const glm::ivec2 arrow = arrowOf(plain);
    const bool drags = key.starts_with("Ctrl+");
    if (arrow != glm::ivec2(0) && drags && !state.dragSetsMouse) {
        figure_->apply(MoveCamera{{state.position, state.position - glm::dvec2(arrow) * 0.05}});
    } else if (arrow != glm::ivec2(0)) {
        const glm::ivec2 step = arrow * (plain == key ? 1 : 10);
        const Pixel next{std::clamp(pixel.x + step.x, 0, viewport.frame.x - 1),
                         std::clamp(pixel.y + step.y, 0, viewport.frame.y - 1)};
        figure_->apply(PointAt{viewport.positionFromPixel(next)});
        if (drags) figure_->apply(FeedMouse{next, !std::exchange(keysDragMouse_, true)});
    } else if (plain == "Plus" || plain == "Minus") {
        figure_->apply(
            MoveCamera{{state.position, state.position, plain == "Plus" ? 1.5 : 1 / 1.5}});
    } else if (key == "Enter") {
        figure_->apply(PinPixel{pixel});
    } else if (key == "Space" && figure_->hasClock()) {
        figure_->apply(SetPlaying{!state.playing});
    } else {
        return false;
    }
    return true;
}

bool Gestures::pressBoundKey(std::string_view key, bool repeat) {
    for (const Control& control : figure_->controls()) {
        const Uniform& uniform = *control.uniform;
        const std::vector<std::string>& keys = uniform.annotation.keys;
        const auto index = std::ranges::find(keys, key) - keys.begin();
        if (index == std::ssize(keys)) continue;
        const double direction = index == 0 ? -1 : 1;
        if (control.kind == ControlKind::Choice) {
            figure_->apply(SetUniform{uniform.name, {static_cast<double>(index)}});
        } else if (control.kind == ControlKind::Switch) {
            if (!repeat)
                figure_->apply(SetUniform{uniform.name, {control.values[0] == 0 ? 1.0 : 0.0}});
        } else if (uniform.type.base != Base::Float) {
            slide(uniform, direction * control.range.step);
        } else if (!repeat) {
            const double perSecond =
                direction * (control.range.high - control.range.low) / kSecondsAcrossRange;
            letGo(withoutModifier(key));
            held_.push_back({std::string(withoutModifier(key)), uniform.name, perSecond});
            slide(uniform, perSecond * kTapSeconds);
        }
        return true;
    }
    return false;
}

void Gestures::slide(const Uniform& uniform, double distance) {
    if (!uniform.annotation.range) return;
    std::vector<double> values = figure_->valuesOf(uniform);
    const Annotation::Range& range = *uniform.annotation.range;
    for (double& value : values) value = std::clamp(value + distance, range.low, range.high);
    figure_->apply(SetUniform{uniform.name, std::move(values)});
}

void Gestures::keyUp(std::string_view key, int code) {
    if (!figure_->state().host.keysDown.empty())
        figure_->apply(FeedKey{keyForShader(key, code), false});
    // Between two arrows, Ctrl keeps the button down.
    if (arrowOf(key) == glm::ivec2(0) && std::exchange(keysDragMouse_, false))
        figure_->apply(FeedMouse{});
    letGo(key);
}

void Gestures::letGo(std::string_view key) {
    std::erase_if(held_, [&](const HeldKey& held) { return key.empty() || held.key == key; });
}

bool Gestures::advance(double seconds) {
    for (const HeldKey& held : held_) {
        if (const Uniform* uniform = figure_->uniformNamed(held.uniform)) {
            slide(*uniform, held.perSecond * seconds);
        }
    }
    return !held_.empty();
}

void Gestures::nudgeHandle(std::string_view uniform, glm::dvec2 offset) {
    for (const HandleMark& mark : handleMarks(*figure_)) {
        if (mark.uniform == uniform) placeHandle(*figure_, mark.uniform, mark.point + offset);
    }
}

}  // namespace fragscope
