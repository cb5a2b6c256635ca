// The libFuzzer harness for the front end, the evaluator and the timeline; scripts/fuzz runs it. An
// input is GLSL, WGSL or Shadertoy's JSON. After a form feed comes the text of every file that it
// asks for, and after another the `input` setting.

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>

#include "figure/overrides.h"
#include "figure/simulation.h"
#include "hosts/shadertoy_export.h"
#include "languages/check_passes.h"
#include "program/builtins.h"
#include "program/wgsl_rows.h"
#include "support/same_bits.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

namespace fragscope {
namespace {

const glm::ivec2 kFrameSize(5, 3);

void require(bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "broken: %s\n", what);
    std::abort();
}

bool liesIn(Span span, const std::vector<SourceFile>& files) {
    return span.file < files.size() && span.begin <= span.end &&
           span.end <= files[span.file].text().size();
}

/// Takes the text up to a form feed off the front of `input`.
std::string takePart(std::string_view& input) {
    std::string part(input.substr(0, input.find('\f')));
    input.remove_prefix(std::min(part.size() + 1, input.size()));
    return part;
}

/// Every function of WGSL has this word, and few texts in GLSL do.
bool seemsWgsl(std::string_view text) { return text.find("fn ") != text.npos; }

CheckedPasses checkTexts(const std::string& text, const std::string& others) {
    const std::string name = seemsWgsl(text) ? "a.wgsl" : "a.frag";
    Sources sources{name, {{name, text}}};
    if (isShadertoyExport(text)) sources = importShadertoy(text).sources;
    CheckedPasses passes = checkPasses(sources);
    const Checked merged = mergePasses(passes, passes.size() - 1);
    if (merged.missingFiles.empty()) return passes;
    for (const std::string& missing : merged.missingFiles) sources.files[missing] = others;
    return checkPasses(sources);
}

void verifyDiagnostics(const Checked& checked) {
    bool failed = false;
    for (const Diagnostic& diagnostic : checked.diagnostics) {
        failed |= diagnostic.severity == Severity::Error;
        require(liesIn(diagnostic.span, checked.files), "a diagnostic lies in its file");
        const std::string text = formatDiagnostic(diagnostic, checked.files);
        require(text == printable(text), "a diagnostic is printable");
    }
    require(failed == !checked.shader, "there is a shader or an error");
}

void verifyRecording(const std::string& text) {
    Recording first;
    static_cast<void>(readRecording(text, {}, first));
    Recording second;
    require(!readRecording(textOfRecording(first, {}), {}, second), "a written record can be read");
    for (const Recording* each : {&first, &second}) {
        for (const InputRecord::Entry& entry : each->record.entries()) {
            require(first.record.at(entry.frame) == second.record.at(entry.frame),
                    "a written record holds the same input");
        }
    }
}

/// None if some pixel ran out of operations.
std::optional<Raster> drawAndProbe(const GoodShader& good, const Inputs& inputs, bool scan) {
    for (const Site& site : good.shader->fragment->sites)
        require(liesIn(site.span, good.shader->files), "a site lies in its file");

    const Pixel pixel{inputs.width * 2 / 3, inputs.height / 2};
    const Trace trace = good.evaluator.probe(inputs, pixel);
    Raster frame = good.evaluator.render(inputs, {.scan = scan});
    const auto exhausted = [](std::uint8_t flags) { return (flags & kExhausted) != 0; };
    if (trace.exhausted || std::ranges::any_of(frame.flags, exhausted)) return {};
    require(std::ranges::equal(trace.color, frame.values[frame.indexOf(pixel)], sameBits),
            "a probe and a frame give the same bits");
    return frame;
}

/// A cube, or a buffer with a size of its own, would take the fuzzer's whole time.
bool isSmall(const GoodPass& pass) {
    const glm::ivec2 size = pass.sizeIn(kFrameSize);
    return std::max(size.x, size.y) <= 16;
}

/// Goes to a frame, on past it, and back.
void run(const CheckedPasses& checked, const std::string& input, std::size_t choice) {
    static const ImageStore kImages;
    Simulation::Cast cast{std::make_shared<GoodPasses>(checked)};
    const GoodPasses& passes = *cast.passes;
    if (!std::all_of(passes.begin(), passes.end() - 1, isSmall)) return;

    FigureState state;
    state.input = std::make_shared<std::string>(input);
    state.historyMegabytes = choice % 3 == 0 ? 0 : 1;
    Simulation simulation({});
    static_cast<void>(simulation.frameFor(passes, state, kFrameSize));
    for (const GoodPass& pass : passes) {
        const glm::ivec2 size = &pass == &passes.image() ? kFrameSize : pass.sizeIn(kFrameSize);
        cast.inputs.push_back(stillInputsFor(*pass.good, state, kImages, MeshStore(), size));
        cast.inputs.back().operationBudget = 2000;
    }
    const std::size_t shown = choice % passes.size();
    const GoodShader& good = *passes[shown].good;
    const auto drawAt = [&](int frame) -> std::optional<Raster> {
        state.host.setTime(frame / kFramesPerSecond);
        simulation.follow(cast, state);
        if (!simulation.history()) return {};
        while (simulation.busy() && !simulation.history()->halt()) simulation.advance({INFINITY});
        if (simulation.history()->halt()) return {};
        return drawAndProbe(good, simulation.inputsOf(shown, *good.shader, cast.inputs[shown], 0),
                            choice % 2 == 0);
    };
    const std::optional<Raster> first = drawAt(2);
    if (!first || !needsSimulation(passes, state) || !drawAt(4)) return;
    const std::optional<Raster> again = drawAt(2);
    const auto same = [](const auto& a, const auto& b) {
        return std::ranges::equal(a, b, sameBits);
    };
    require(again && std::ranges::equal(first->values, again->values, same),
            "a frame gives the same bits each time");
}

void test(std::string_view input) {
    const std::size_t choice = input.size();
    const std::string text = takePart(input);
    const CheckedPasses passes = checkTexts(text, takePart(input));
    const Checked merged = mergePasses(passes, passes.size() - 1);
    verifyDiagnostics(merged);
    verifyRecording(std::string(input));
    if (merged.shader) run(passes, std::string(input), choice);
}

bool isWordPart(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

/// The word, number or single character at a random place.
std::string_view pieceOf(std::string_view text, std::minstd_rand& random) {
    std::size_t begin = random() % text.size();
    std::size_t end = begin + 1;
    if (isWordPart(text[begin])) {
        while (begin > 0 && isWordPart(text[begin - 1])) --begin;
        while (end < text.size() && isWordPart(text[end])) ++end;
    }
    return text.substr(begin, end - begin);
}

/// From just after a random `;` to the next one.
std::string_view statementOf(std::string_view text, std::minstd_rand& random) {
    text.remove_prefix(text.rfind(';', random() % text.size()) + 1);
    return text.substr(0, text.find(';') + 1);
}

/// Changing bytes seldom leaves a shader that compiles, and only those reach the evaluator.
std::string changeCode(std::string_view text, std::minstd_rand& random) {
    static constexpr std::array kNumbers{"0",  "1",     "2",          "3",          "31",
                                         "32", "65536", "2147483647", "0x80000000", "1e38"};
    static constexpr std::array kStatements{"break;",
                                            "continue;",
                                            "return;",
                                            "discard;",
                                            "if (gl_FragCoord.x > 2.0)",
                                            "else",
                                            "for (int i = 0; i < int(gl_FragCoord.x); i++)",
                                            "while (true)",
                                            "case 1:"};
    static constexpr std::array kWgslStatements{"break;",
                                                "continue;",
                                                "return;",
                                                "discard;",
                                                "continuing { break if true; }",
                                                "loop { break; }",
                                                "var a = array(1, 2);",
                                                "let p = &a;",
                                                "_ = dpdx(1.0);"};
    static constexpr std::array kWgslWords{
        "var",     "let",   "const",   "override", "f32", "f16", "i32", "u32", "bool", "vec3f",
        "mat2x2f", "array", "private", "uniform",  "&",   "*",   "%",   "<<",  "&&"};
    const bool isWgsl = seemsWgsl(text);
    const auto anyOf = [&](const auto& list) { return list[random() % list.size()]; };
    const bool wholeStatement = random() % 3 == 0;
    std::string_view old = wholeStatement ? statementOf(text, random) : pieceOf(text, random);
    std::string_view fresh;
    if (wholeStatement) {
        fresh = random() % 2 == 0 ? statementOf(text, random)
                : isWgsl          ? anyOf(kWgslStatements)
                                  : anyOf(kStatements);
        if (random() % 4 != 0) old = old.substr(0, 0);
    } else if (std::isdigit(static_cast<unsigned char>(old[0])) != 0) {
        fresh = anyOf(kNumbers);
    } else if (isWgsl && std::ranges::count(kWgslWords, old) > 0) {
        fresh = anyOf(kWgslWords);
    } else if (isWgsl ? wgsl::rowNamed(old).has_value() : !overloadsOf(old).empty()) {
        fresh = anyOf(isWgsl ? wgsl::builtinRows() : allBuiltins()).name;
    } else {
        fresh = pieceOf(text, random);
    }
    return std::string(text).replace(old.data() - text.data(), old.size(), fresh);
}

}  // namespace
}  // namespace fragscope

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fragscope::test({reinterpret_cast<const char*>(data), size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t maxSize, unsigned seed) {
    std::minstd_rand random(seed);
    if (size == 0 || random() % 4 == 0) return LLVMFuzzerMutate(data, size, maxSize);
    const std::string changed =
        fragscope::changeCode({reinterpret_cast<const char*>(data), size}, random);
    size = std::min(changed.size(), maxSize);
    std::copy_n(changed.begin(), size, data);
    return size;
}
