// Commands that change a figure.

#include <algorithm>

#include "figure/site_names.h"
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
    reply.list("images", session.figure.missingImages()).end();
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
    if (site || !named) session.figure.choose(site, true);
    reply.value(site || !named);
}

void zoomFigure(Session& session, Call& call, Reply&) {
    Figure& figure = session.figure;
    const glm::dvec2 about = call.numbers.size() > 1
                                 ? figure.viewport().positionFromStage(call.pair(1))
                                 : figure.state().position;
    figure.move({about, about, call.numbers[0]});
}

void editState(Session& session, Call& call, Reply&) {
    FigureState state = session.figure.state();
    const std::string& name = call.texts[0];
    if (name == "grey") state.grey = call.flag(0);
    if (name == "revealed") state.listing.revealed = call.flag(0);
    if (name == "dragSetsMouse") state.dragSetsMouse = call.flag(0);
    session.figure.setState(std::move(state));
}

void chooseTexture(Session& session, Call& call, Reply&) {
    FigureState state = session.figure.state();
    const Uniform* sampler = findUniform(*session.figure.shader(), call.texts[0]);
    if (!sampler || sampler->type.base != Base::Sampler) return;
    state.textures[sampler->name] = {
        call.texts[1],
        {static_cast<Filter>(call.integer(0)), static_cast<Wrap>(call.integer(1)),
         session.figure.textureOf(*sampler).sampling.vflip}};
    session.figure.setState(std::move(state));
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
         s.answerPointer(Deadline::after(call.numbers[0]));
         reply.value(s.figure.stale());
     }},
    {"setAttribute",
     [](Session& s, Call& call, Reply&) {
         s.figure.setAttribute(call.texts[0], call.texts.size() > 1 ? &call.texts[1] : nullptr);
     }},
    {"resize",
     [](Session& s, Call& call, Reply&) { s.figure.resize({call.pair(0), call.numbers[2]}); }},
    {"restore", [](Session& s, Call& call,
                   Reply& reply) { writeProblems(s.figure.restore(pairsOf(call, 0)), reply); }},
    {"reset", [](Session& s, Call&, Reply&) { s.figure.reset(); }},
    {"pointAt", [](Session& s, Call& call, Reply&) { s.figure.pointAt(call.pair(0)); }},
    {"pin",
     [](Session& s, Call& call, Reply&) { s.figure.pin({call.integer(0), call.integer(1)}); }},
    {"unpin", [](Session& s, Call&, Reply&) { s.figure.unpin(); }},
    {"lockRange", [](Session& s, Call& call, Reply&) { s.figure.lockRange(call.flag(0)); }},
    {"setUniform",
     [](Session& s, Call& call, Reply& reply) {
         if (auto problem = s.figure.setUniform(call.texts[0], call.numbers)) reply.value(*problem);
     }},
    {"setPlaying", [](Session& s, Call& call, Reply&) { s.figure.setPlaying(call.flag(0)); }},
    {"setTime", [](Session& s, Call& call, Reply&) { s.figure.setTime(call.numbers[0]); }},
    {"resetCamera", [](Session& s, Call&, Reply&) { s.figure.resetCamera(); }},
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
