// Runs the records converted from Khronos's dEQP shader library. They are not part of the
// repository: FRAGSCOPE_CONFORMANCE names their folder, and the test skips itself without that.

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "eval/evaluator.h"
#include "glsl/strict.h"
#include "languages/check.h"
#include "support/files.h"

namespace fragscope {
namespace {

using Json = nlohmann::json;

std::string listDiagnostics(const Checked& checked) {
    std::string text;
    for (const Diagnostic& diagnostic : checked.diagnostics) {
        text += formatDiagnostic(diagnostic, checked.files);
    }
    return text;
}

/// A value that no tolerance of the suite's would take for `value`.
double spoiled(double value, Base base) {
    if (base == Base::Bool) return 1 - value;
    if (base == Base::Float) return value > 0 ? -2 * value - 3 : 3 - 2 * value;
    return value > 0 ? value - 1 : value + 1;
}

/// Consecutive records often share their source, which is then compiled once.
class RecordRunner {
public:
    void run(const Json& record) {
        SCOPED_TRACE(record["name"].get<std::string>());
        if (const auto& source = record["source"].get_ref<const std::string&>();
            source != source_) {
            source_ = source;
            checked_ = check({"a.frag", {{"a.frag", source}}});
            holdToWebGl(checked_);
            if (checked_.shader) evaluator_.emplace(checked_.shader);
        }
        ++records;
        if (record["expect"] == "compile_fail") return expectLocatedError();
        ASSERT_TRUE(checked_.shader) << listDiagnostics(checked_);
        if (record["expect"] == "compile_ok") return;

        const Json& uniforms = record["uniforms"];
        EXPECT_TRUE(drawsWhite(uniforms, ""));
        for (const auto& item : uniforms.items()) {
            if (!item.key().starts_with("expected_")) continue;
            EXPECT_FALSE(drawsWhite(uniforms, item.key())) << "with " << item.key() << " spoiled";
            ++controls;
        }
    }

    int records = 0;
    int controls = 0;

private:
    void expectLocatedError() const {
        ASSERT_FALSE(checked_.shader);
        const auto error =
            std::ranges::find(checked_.diagnostics, Severity::Error, &Diagnostic::severity);
        ASSERT_NE(error, checked_.diagnostics.end());
        EXPECT_GT(error->span.end, 0U) << error->message;
        EXPECT_LE(error->span.end, source_.size()) << error->message;
    }

    bool drawsWhite(const Json& uniforms, const std::string& spoil) {
        const Shader& shader = *checked_.shader;
        Inputs inputs = defaultInputs(shader);
        inputs.width = inputs.height = 2;
        for (const auto& item : uniforms.items()) {
            std::vector<double> values;
            for (const Json& value : item.value()["value"]) {
                values.push_back(value.is_boolean() ? (value.get<bool>() ? 1 : 0)
                                                    : value.get<double>());
            }
            if (item.key() == spoil) {
                const Base base =
                    std::ranges::find(shader.uniforms, spoil, &Uniform::name)->type.base;
                values.back() = spoiled(values.back(), base);
            }
            EXPECT_EQ(setUniform(shader, item.key(), values, inputs), std::nullopt);
        }
        const auto color = evaluator_->render(inputs).values[0];
        // A probe runs other code than a frame does: nothing in it is optimised away.
        if (spoil.empty()) {
            EXPECT_EQ(evaluator_->probe(inputs, {0, 0}).color, color);
        }
        return color == std::array<float, 4>{1, 1, 1, 1};
    }

    std::string source_;
    Checked checked_;
    std::optional<Evaluator> evaluator_;
};

TEST(Conformance, EveryRecordPassesAndEverySpoiledOneFails) {
    const char* const folder = std::getenv("FRAGSCOPE_CONFORMANCE");
    if (!folder || !*folder) GTEST_SKIP() << "FRAGSCOPE_CONFORMANCE is not set";
    const std::string path = std::string(folder) + "/gles3.jsonl";
    std::ifstream file(path);
    ASSERT_TRUE(file) << "FRAGSCOPE_CONFORMANCE is set, but " << path << " cannot be read";
    RecordRunner runner;
    for (std::string line; std::getline(file, line);) runner.run(Json::parse(line));
    EXPECT_GT(runner.records, 0);
    EXPECT_GT(runner.controls, 0);
    std::cout << runner.records << " records, " << runner.controls << " spoiled controls\n";
}

}  // namespace
}  // namespace fragscope
