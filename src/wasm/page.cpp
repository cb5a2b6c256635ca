// fragscope.wasm. Pictures do not wait for a reply: each piece of one has to be copied from the
// shared canvas before the next is painted there.

#include <emscripten.h>

#include <algorithm>

#include "api/engine.h"
#include "hosts/host_library.h"
#include "wasm/port.h"

// clang-format off
EM_JS(void, prepareCanvas, (int width, int height), { Module["screen"].prepare(width, height); });
EM_JS(void, copyCanvas, (int width, int height, int x, int y), {
    Module["screen"].copy(width, height, x, y);
});
EM_JS(void, putImage, (const std::uint8_t* rgba, int width, int height), {
    Module["screen"].put(HEAPU8.subarray(rgba, rgba + 4 * width * height), width, height);
});
EM_JS(void, callWorkers, (), { Module["callWorkers"]?.(); });
// clang-format on

namespace fragscope {

/// Few pages need them, so they are left out of this module, and its script fetches them.
std::optional<std::string_view> hostLibraryText(std::string_view /*name*/) { return std::nullopt; }

namespace {

/// Hands pictures to the script, which knows whose request is running.
class ScriptScreen final : public Screen {
public:
    void show(GpuFrame& frame, const Painting& painting, int width, int height) override {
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

    void show(const Image& image) override {
        putImage(image.rgba.data(), image.width, image.height);
    }
};

}  // namespace

std::unique_ptr<api::Service> makeService() {
    return std::make_unique<api::Engine>(std::make_unique<ScriptScreen>(), GlContext::open,
                                         callWorkers);
}

}  // namespace fragscope
