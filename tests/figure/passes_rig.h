#pragma once

#include <gtest/gtest.h>

#include <map>
#include <string>

#include "figure/frame_commands.h"
#include "figure/gestures.h"
#include "figure/simulation_view.h"
#include "figure/tool_view.h"

namespace fragscope {

/// A figure of Shadertoy tabs on a stage of 16 by 8, with no screen. `SELF` is Buffer A at the
/// pixel.
struct PassesRig {
    explicit PassesRig(const std::string& bufferA, const Settings& attributes = {},
                       Gpu* device = nullptr)
        : gpu(device), figure(nullptr, device) {
        for (const auto& [name, text] : attributes) figure.setAttribute(name, &text);
        figure.resize({{16, 8}, 1});
        tabs["Common"] =
            "#pragma fragscope channel 0 \"Buffer A\" nearest\n"
            "#pragma fragscope channel 1 keyboard\n"
            "#define SELF texelFetch(iChannel0, ivec2(p), 0)\n"
            "uniform float gain; // @range 0 9 @default 1\n"
            "uniform float tint; // @range 0 9\n";
        tabs["Image"] = tabOf("c = SELF;\nc.z += tint;");
        edit("Buffer A", bufferA);
    }

    /// The body starts on line 2.
    static std::string tabOf(const std::string& body) {
        return "void mainImage(out vec4 c, vec2 p) {\n" + body + "\n}\n";
    }
    void edit(const std::string& tab, const std::string& body) {
        tabs[tab] = tabOf(body);
        figure.load({{"Image", tabs}});
        settle();
    }
    void step(double seconds) {
        figure.update(seconds, Deadline::after(3600));
        if (gpu) gpu->wait();
    }
    /// Lets all work end, with the clock held.
    void settle() {
        do {
            step(0);
        } while (figure.awaitsFrame() || figure.stale() || figure.inspector().busy() ||
                 figure.state().tool.leads || (figure.simulation() && figure.simulation()->busy()));
    }
    void play(int frames) {
        figure.apply(SetPlaying{true});
        for (int i = 0; i < frames; ++i) {
            step(1.0 / 60);
            settle();
        }
    }
    std::array<float, 4> colorAt(int frame) {
        figure.apply(GoToFrame{frame});
        settle();
        return figure.probed()->trace.color;
    }
    [[nodiscard]] int frame() const { return framesView(figure).frame; }
    [[nodiscard]] std::string noticesText() const {
        std::string text;
        for (const Notice& notice : notices(figure)) text += notice.text;
        return text;
    }
    /// Presses the open tool's item or action whose label starts so.
    void press(const std::string& label) {
        const ToolView view = toolView(figure).value();
        for (const auto* options : {&view.actions, &view.items}) {
            for (const ToolOption& option : *options) {
                if (!option.label.starts_with(label)) continue;
                figure.apply(TakeOption{option});
                return settle();
            }
        }
        FAIL() << "there is nothing called " << label;
    }

    Gpu* gpu;
    std::map<std::string, std::string> tabs;
    Figure figure;
    Gestures gestures{figure};
};

}  // namespace fragscope
