#pragma once

// The script's side of a Service, as web/api/client.ts has it: nothing but JSON and bytes.

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "api/engine.h"

namespace fragscope::api {

using Json = nlohmann::json;
using ByteList = std::vector<std::uint8_t>;

/// JSON from its text. Nested braces would be ambiguous between arrays and objects.
[[nodiscard]] Json parsed(const std::string& text);

class Script {
public:
    explicit Script(Service& service, std::optional<FigureNumber> figure = {})
        : service_(&service), figure_(figure) {}

    /// The whole answer. Every request comes with `attachments`.
    Json send(const std::string& name, const Json& request = {});
    /// The reply. A failure fails the test.
    Json ask(const std::string& name, const Json& request = {});
    /// The kind of the failure, or "none".
    std::string failureOf(const std::string& name, const Json& request = {});
    std::string messageOf(const std::string& name, const Json& request = {});

    /// What a member of the last reply stands for.
    [[nodiscard]] ByteList bytesOf(const Json& marker) const;
    [[nodiscard]] Json prewritten(const Json& marker) const;

    std::vector<Bytes> attachments;

private:
    Service* service_;
    std::optional<FigureNumber> figure_;
    std::vector<Bytes> received_;
};

/// Each request of a Service by name, with a well-formed sample of it, or null if it takes nothing.
/// It checks that none of `routes` is left out.
template <typename Routes>
[[nodiscard]] Json samplesOf(const Routes& routes, const std::string& text) {
    Json samples = parsed(text);
    for (const auto& each : routes) EXPECT_TRUE(samples.contains(each.name)) << each.name;
    EXPECT_EQ(samples.size(), routes.size());
    return samples;
}

/// Sends a sample with each of its members in turn of a wrong type, and then missing. Those named
/// in `optional`, as JSON pointers, may be missing.
void expectDamageIsMalformed(Script& script, const std::string& name, const Json& sample,
                             const Json& optional);

[[nodiscard]] GlContext::Opened openEgl(const char* canvas);

struct ShownPictures {
    Image fromCpu;
    int fromGpu = 0;
};

/// An Engine with one figure, on a stage of 40 by 20.
class FigurePage {
public:
    explicit FigurePage(bool live = false);
    /// It has `text` as `a.frag`, probed and drawn.
    explicit FigurePage(const std::string& text);

    /// Returns what is missing.
    Json load(const std::string& text);
    /// Works until there is no more to do.
    void settle();
    Json view() { return figure.ask("view", Json::object()); }
    /// The view without what the last call gave, which is quicker.
    Json changes();
    /// A variable's numbers, once the probe is up to date.
    Json read(const std::string& name);
    /// The site that `describeLine` gives for an expression with this text.
    Json siteOf(int line, const std::string& text);

    ShownPictures shown;
    Engine engine;
    Script page{engine};
    FigureNumber number;
    Script figure{engine, number};

private:
    Json known_;
};

/// The probe starts at pixel 20, 10, so `x` is 20.5 and `sum` is 123.
inline const std::string kLoopShader = R"(#version 300 es
precision highp float;
uniform vec2 resolution;
uniform float gain; // @range 0 4 0.5 @default 2 @keys Left Right
uniform sampler2D image; // @texture noise
uniform vec2 spot; // @handle pixel "A" @default 10 5
out vec4 color;
float scaled(float given) {
    return gain * given;
}
void main() {
    float x = gl_FragCoord.x;
    float sum = 0.0;
    for (int i = 0; i < 3; i++) {
        sum += scaled(x);
    }
    mat2 m = mat2(1.0, 2.0, 3.0, sum);
    vec4 texel = texture(image, vec2(0.25, 0.25));
    float dist = length(gl_FragCoord.xy - spot) - 4.0;
    color = vec4(x / resolution.x, 0.0, 0.0 * (m[0].x + texel.x + dist), 1.0);
}
)";

/// A shader whose `main` has these statements, on line 5.
[[nodiscard]] std::string shaderDoing(const std::string& statements,
                                      const std::string& declarations = "");

}  // namespace fragscope::api
