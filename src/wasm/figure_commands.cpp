// Commands that change a figure.

#include <algorithm>

#include "figure/site_names.h"
#include "figure/view.h"
#include "wasm/session.h"

namespace fragscope {
namespace {

/// From name, text, name, text…
Settings pairsOf(Call& call, std::size_t first) {
    Settings pairs;
    for (std::size_t i = first; i + 1 < call.texts.size(); i += 2) {
        pairs[call.texts[i]] = std::move(call.texts[i + 1]);
    }
    return pairs;
}

void loadFiles(Session& session, Call& call, Reply& reply) {
    session.figure.load({{call.texts[0], pairsOf(call, 1)}, session.images, session.refusedImages});
    reply.object().list("files", session.figure.checked().missingFiles);
    reply.list("images", missingImages(session.figure)).end();
}

/// Takes the top row first, as browsers have it. With no size, a text is why it was refused.
void storeImage(Session& session, Call& call, Reply&) {
    session.images.erase(call.texts[0]);
    session.refusedImages.erase(call.texts[0]);
    if (!call.numbers.empty()) {
        session.images[call.texts[0]] =
            makeMipmaps(imageFromTopRows(call.integer(0), call.integer(1), call.texts[1]));
    } else if (call.texts.size() > 1) {
        session.refusedImages[call.texts[0]] = call.texts[1];
    }
}

void advanceFigure(Session& session, Call& call, Reply& reply) {
    reply.value(session.advance(call.numbers[0], Deadline::after(call.numbers[1])));
}

void chooseNamedLine(Session& session, Call& call, Reply& reply) {
    const Outline* outline = session.figure.outline();
    const bool named = !call.texts.empty();
    const auto site = named && outline ? siteNamed(*outline, call.texts[0]) : std::nullopt;
    if (site || !named) session.figure.apply(ChooseSite{site, true});
    reply.value(site || !named);
}

void zoomFigure(Session& session, Call& call, Reply&) {
    Figure& figure = session.figure;
    const glm::dvec2 about = call.numbers.size() > 1
                                 ? figure.viewport().positionFromStage(call.pair(1))
                                 : figure.state().position;
    figure.apply(MoveCamera{{about, about, call.numbers[0]}});
}

void editState(Session& session, Call& call, Reply&) {
    const std::string& name = call.texts[0];
    if (name == "grey") session.figure.apply(ShowGrey{call.flag(0)});
    if (name == "revealed") session.figure.apply(RevealListing{call.flag(0)});
    if (name == "dragSetsMouse") session.figure.apply(DragSetsMouse{call.flag(0)});
}

void chooseTexture(Session& session, Call& call, Reply&) {
    session.figure.apply(SetTexture{call.texts[0], call.texts[1],
                                    static_cast<Filter>(call.integer(0)),
                                    static_cast<Wrap>(call.integer(1))});
}

constexpr Command kFigureCommands[]{
    {"load", loadFiles},
    {"setImage", storeImage},
    {"update", advanceFigure},
    {"chooseLine", chooseNamedLine},
    {"zoom", zoomFigure},
    {"setFlag", editState},
    {"setTexture", chooseTexture},
    {"updateValues",
     [](Session& s, Call& call, Reply& reply) {
         s.figure.updateValues(Deadline::after(call.numbers[0]));
         reply.value(s.figure.stale());
     }},
    {"setAttribute",
     [](Session& s, Call& call, Reply&) {
         s.figure.setAttribute(call.texts[0], call.texts.size() > 1 ? &call.texts[1] : nullptr);
     }},
    {"resize",
     [](Session& s, Call& call, Reply&) {
         s.figure.resize({call.pair(0), call.numbers[2]});
     }},
    {"restore",
     [](Session& s, Call& call, Reply& reply) {
         writeProblems(s.figure.apply(Restore{pairsOf(call, 0)}), reply);
     }},
    {"reset", [](Session& s, Call&, Reply&) { s.figure.apply(Reset{}); }},
    {"pointAt", [](Session& s, Call& call, Reply&) { s.figure.apply(PointAt{call.pair(0)}); }},
    {"pin",
     [](Session& s, Call& call, Reply&) {
         s.figure.apply(PinPixel{{call.integer(0), call.integer(1)}});
     }},
    {"unpin", [](Session& s, Call&, Reply&) { s.figure.apply(Unpin{}); }},
    {"lockRange", [](Session& s, Call& call, Reply&) { s.figure.apply(LockRange{call.flag(0)}); }},
    {"setUniform",
     [](Session& s, Call& call, Reply& reply) {
         if (auto problem = s.figure.apply(SetUniform{call.texts[0], call.numbers}))
             reply.value(*problem);
     }},
    {"setPlaying",
     [](Session& s, Call& call, Reply&) { s.figure.apply(SetPlaying{call.flag(0)}); }},
    {"setTime", [](Session& s, Call& call, Reply&) { s.figure.apply(SetTime{call.numbers[0]}); }},
    {"resetCamera", [](Session& s, Call&, Reply&) { s.figure.apply(ResetCamera{}); }},
    {"fullResolution", [](Session& s, Call&, Reply&) { s.figure.insistOnFullResolution(); }},
    {"pointer",
     [](Session& s, Call& call, Reply&) {
         s.gestures.pointer({static_cast<PointerPhase>(call.integer(0)), call.integer(1),
                             call.pair(2), call.flag(4), call.flag(5), call.flag(6)});
     }},
    {"keyDown",
     [](Session& s, Call& call, Reply& reply) {
         reply.value(s.gestures.keyDown(call.texts[0], call.flag(0), call.flag(1)));
     }},
    {"keyUp", [](Session& s, Call& call, Reply&) { s.gestures.keyUp(call.texts[0]); }},
    {"nudgeHandle",
     [](Session& s, Call& call, Reply&) { s.gestures.nudgeHandle(call.texts[0], call.pair(0)); }},
};

}  // namespace

std::span<const Command> figureCommands() { return kFigureCommands; }

}  // namespace fragscope
