// The libFuzzer harness for the front end and the evaluator; scripts/fuzz runs it. An input is a
// shader or Shadertoy's JSON. After a form feed comes the text of every file that it asks for.

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>

#include "eval/evaluator.h"
#include "glsl/check.h"
#include "hosts/shadertoy_export.h"
#include "program/builtins.h"
#include "support/same_bits.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

namespace fragscope {
namespace {

void require(bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "broken: %s\n", what);
    std::abort();
}

bool liesIn(Span span, const std::vector<SourceFile>& files) {
    return span.file < files.size() && span.begin <= span.end &&
           span.end <= files[span.file].text().size();
}

Checked checkInput(std::string_view input) {
    const std::size_t split = std::min(input.find('\f'), input.size());
    Sources sources{"a.frag", {{"a.frag", std::string(input.substr(0, split))}}};
    if (isShadertoyExport(input)) sources = importShadertoy(input).sources;
    Checked checked = check(sources);
    if (checked.missingFiles.empty()) return checked;
    for (const std::string& name : checked.missingFiles) sources.files[name] = input.substr(split);
    return check(sources);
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

void run(const std::shared_ptr<const Shader>& shader, std::size_t choice) {
    const std::vector<Site>& sites = shader->fragment->sites;
    for (const Site& site : sites)
        require(liesIn(site.span, shader->files), "a site lies in its file");

    Inputs inputs = defaultInputs(*shader);
    inputs.width = 5;
    inputs.height = 3;
    inputs.operationBudget = 2000;
    feedHostInputs(*shader, {.time = 1.5}, inputs);
    Evaluator evaluator(shader);
    const Pixel pixel{3, 1};
    const Trace trace = evaluator.probe(inputs, pixel);
    const Raster frame = evaluator.render(inputs, {.scan = choice % 2 == 0});
    const std::size_t index = frame.indexOf(pixel);
    const auto exhausted = [](std::uint8_t flags) { return (flags & kExhausted) != 0; };
    if (!trace.exhausted && std::ranges::none_of(frame.flags, exhausted)) {
        require(std::ranges::equal(trace.color, frame.values[index], sameBits),
                "a probe and a frame give the same bits");
    }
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
    const bool wholeStatement = random() % 3 == 0;
    std::string_view old = wholeStatement ? statementOf(text, random) : pieceOf(text, random);
    std::string_view fresh;
    if (wholeStatement) {
        fresh = random() % 2 == 0 ? statementOf(text, random)
                                  : kStatements[random() % kStatements.size()];
        if (random() % 4 != 0) old = old.substr(0, 0);
    } else if (std::isdigit(static_cast<unsigned char>(old[0])) != 0) {
        fresh = kNumbers[random() % kNumbers.size()];
    } else if (!overloadsOf(old).empty()) {
        fresh = allBuiltins()[random() % allBuiltins().size()].name;
    } else {
        fresh = pieceOf(text, random);
    }
    return std::string(text).replace(old.data() - text.data(), old.size(), fresh);
}

}  // namespace
}  // namespace fragscope

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const fragscope::Checked checked =
        fragscope::checkInput({reinterpret_cast<const char*>(data), size});
    fragscope::verifyDiagnostics(checked);
    if (checked.shader) fragscope::run(checked.shader, size);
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
