#pragma once

#include <gtest/gtest.h>

#include <array>
#include <string>
#include <vector>

#include "figure/gestures.h"
#include "figure/view.h"

namespace fragscope {

/// Its own lines start at 5.
inline std::string withPreamble(const std::string& body) {
    return "#version 300 es\nprecision highp float;\nuniform vec2 resolution;\nout vec4 color;\n" +
           body;
}

/// A figure on a stage of 40 by 20, drawn by the CPU.
struct FigureRig : Screen {
    explicit FigureRig(const std::string& body, const Settings& attributes = {},
                       Calendar calendar = nullptr)
        : figure(this, nullptr, calendar) {
        for (const auto& [name, text] : attributes) figure.setAttribute(name, &text);
        figure.resize({{40, 20}, 1});
        load(body);
    }

    void show(GpuFrame&, const Painting&, int, int) override { FAIL() << "there is no GPU"; }
    void show(const Image& image) override {
        picture = image;
        ++pictureCount;
    }

    void load(const std::string& body) {
        figure.load({{"a.frag", {{"a.frag", withPreamble(body)}}}});
        step();
    }
    bool step(double seconds = 0) {
        gestures.advance(seconds);
        return figure.update(seconds, Deadline::after(3600));
    }
    void set(const std::string& name, const std::string& text) { figure.setAttribute(name, &text); }

    std::vector<double> read(const std::string& name) {
        step();
        std::vector<double> numbers;
        if (const auto value = readValue(figure, name)) {
            for (const Word word : value->words)
                numbers.push_back(numberOf(value->type.base, word));
        }
        return numbers;
    }
    std::array<int, 3> colorAt(int x, int y) {
        step();
        const auto* rgba = &picture.rgba[4 * static_cast<std::size_t>(y * picture.width + x)];
        return {rgba[0], rgba[1], rgba[2]};
    }
    [[nodiscard]] int chosenLine() const {
        const auto title = chosenTitle(figure);
        return title ? title->line.number : 0;
    }
    void drag(glm::dvec2 from, glm::dvec2 to) {
        gestures.pointer({PointerPhase::Down, 1, from});
        gestures.pointer({PointerPhase::Move, 1, to});
        gestures.pointer({PointerPhase::Up, 1, to});
    }

    Image picture;
    int pictureCount = 0;
    Figure figure;
    Gestures gestures{figure};
};

}  // namespace fragscope
