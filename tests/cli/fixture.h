#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/command_line.h"
#include "support/files.h"

namespace fragscope {

namespace fs = std::filesystem;
using Floats = std::array<float, 4>;

inline const std::string kHeader = "#version 300 es\nprecision highp float; out vec4 color;\n";
inline const std::string kGradient = kHeader + R"(uniform vec2 resolution; uniform float time;
void main() {
    vec2 uv = gl_FragCoord.xy / resolution;
    if (uv.x > 0.75) discard;
    float sum = uv.x + uv.y;
    color = vec4(uv, time, 0.5);
}
)";

/// Each test runs in an empty folder of its own.
class CommandLine : public testing::Test {
protected:
    void SetUp() override {
        fs::create_directories(folder_ / "sub");
        fs::current_path(folder_);
        write("a.frag", kGradient);
    }

    void TearDown() override {
        fs::current_path(folder_.parent_path());
        fs::remove_all(folder_);
    }

    static void write(const std::string& name, const std::string& text) {
        std::ofstream(name, std::ios::binary) << text;
    }

    int run(const std::string& line) {
        std::istringstream words(line);
        std::ostringstream out;
        std::ostringstream err;
        std::vector<std::string> arguments;
        for (std::string word; words >> std::quoted(word, '\'');) arguments.push_back(word);
        const Exit exit = runCommandLine(arguments, {out, err});
        out_ = out.str();
        err_ = err.str();
        return static_cast<int>(exit);
    }

    nlohmann::json probe(const std::string& arguments) {
        EXPECT_EQ(run("probe --json " + arguments), 0) << err_;
        return nlohmann::json::parse(out_);
    }

    std::vector<Floats> render(const std::string& arguments) {
        EXPECT_EQ(run("render -o out.f32 " + arguments), 0) << err_;
        const std::string bytes = readWholeFile("out.f32");
        std::vector<Floats> pixels(bytes.size() / sizeof(Floats));
        std::memcpy(pixels.data(), bytes.data(), bytes.size());
        return pixels;
    }

    [[nodiscard]] bool said(const std::string& text) const {
        return err_.find(text) != std::string::npos;
    }

    fs::path folder_ = fs::temp_directory_path() / ("fragscope-cli-" + std::to_string(getpid()));
    std::string out_;
    std::string err_;
};

}  // namespace fragscope
