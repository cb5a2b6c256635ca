// The functions that the script calls: it pushes a command's arguments, then runs it.

#include <emscripten.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "gpu/context.h"
#include "wasm/session.h"

// clang-format off
EM_JS(void, prepareCanvas, (int width, int height), { Module["screen"].prepare(width, height); });
EM_JS(void, copyCanvas, (int width, int height, int x, int y), {
    Module["screen"].copy(width, height, x, y);
});
EM_JS(void, putImage, (const std::uint8_t* rgba, int width, int height), {
    Module["screen"].put(HEAPU8.subarray(rgba, rgba + 4 * width * height), width, height);
});
EM_JS(void, putOverlay, (const std::uint8_t* rgba, int width, int height), {
    Module["screen"].overlay?.(HEAPU8.subarray(rgba, rgba + 4 * width * height), width, height);
});
// clang-format on

namespace fragscope {

void ScriptScreen::show(GpuFrame& frame, const Painting& painting, int width, int height) {
    // A browser quietly gives a large canvas a smaller drawing buffer, so a large frame goes
    // through it in pieces.
    constexpr int kPieceSide = 4096;
    prepareCanvas(std::min(width, kPieceSide), std::min(height, kPieceSide));
    for (int y = 0; y < height; y += kPieceSide) {
        for (int x = 0; x < width; x += kPieceSide) {
            frame.paint(painting, {-x, -y});
            copyCanvas(width, height, x, y);
        }
    }
}

void ScriptScreen::show(const Image& image) {
    putImage(image.rgba.data(), image.width, image.height);
}

void ScriptScreen::showOverlay(const Image& image) {
    putOverlay(image.rgba.data(), image.width, image.height);
}

/// What all the figures of a page share.
struct Engine {
    struct Opened {
        std::unique_ptr<Session> session;
        bool wantsGpu = false;
    };

    ScriptScreen screen;
    std::unique_ptr<GlContext> context;
    std::unique_ptr<Gpu> gpu;
    std::vector<Opened> sessions;
    Call call;
    Reply reply;
};

extern "C" {

EMSCRIPTEN_KEEPALIVE Engine* startEngine() { return new Engine; }

/// Starts or stops drawing on the script's canvas. Returns whether the GPU now draws.
EMSCRIPTEN_KEEPALIVE bool useGpu(Engine* engine, bool wanted) {
    if (wanted && !engine->context) engine->context = GlContext::open("!fragscope").context;
    std::unique_ptr<Gpu> gpu = wanted && engine->context ? std::make_unique<Gpu>() : nullptr;
    for (const Engine::Opened& each : engine->sessions) {
        if (each.wantsGpu) each.session->figure.setGpu(gpu.get());
    }
    engine->gpu = std::move(gpu);
    return engine->gpu != nullptr;
}

/// One that is not `live` makes stills: the CPU draws them, and they are the same on any day.
EMSCRIPTEN_KEEPALIVE Session* openSession(Engine* engine, bool live) {
    engine->sessions.push_back(
        {std::make_unique<Session>(&engine->screen, live ? engine->gpu.get() : nullptr,
                                   live ? localDate : nullptr),
         live});
    return engine->sessions.back().session.get();
}

EMSCRIPTEN_KEEPALIVE void closeSession(Engine* engine, Session* session) {
    std::erase_if(engine->sessions,
                  [&](const auto& each) { return each.session.get() == session; });
}

EMSCRIPTEN_KEEPALIVE void followSession(Session* follower, const Session* leader) {
    follower->figure.apply(FollowFigure{leader->figure});
}

/// Returns where to write the bytes.
EMSCRIPTEN_KEEPALIVE char* pushText(Engine* engine, std::size_t length) {
    return engine->call.texts.emplace_back(length, '\0').data();
}

EMSCRIPTEN_KEEPALIVE void pushNumber(Engine* engine, double number) {
    engine->call.numbers.push_back(number);
}

/// The last text pushed is the command's name. The reply lasts until the next command.
EMSCRIPTEN_KEEPALIVE const char* runCommand(Engine* engine, Session* session) {
    Call call = std::exchange(engine->call, {});
    const std::string name = std::move(call.texts.back());
    call.texts.pop_back();
    engine->reply = {};
    for (const std::span<const Command> table :
         {figureCommands(), queryCommands(), editorCommands(), toolCommands(), depthCommands()}) {
        const auto command = std::ranges::find(table, name, &Command::name);
        if (command == table.end()) continue;
        command->run(*session, call, engine->reply);
        break;
    }
    return engine->reply.text();
}

}  // extern "C"

}  // namespace fragscope
