#include "glsl/desktop_parser.h"

#include <algorithm>
#include <array>

#include "glsl/desktop_versions.h"
#include "glsl/hints.h"

namespace fragscope {
inline namespace deferred {
namespace {

struct LayoutRow {
    std::string_view name;
    int since = 0;
    std::string_view unrun{};  // What it asks for, if that cannot run.
    std::string_view advice{};
};

constexpr auto kLayoutRows = std::to_array<LayoutRow>({
    {"location"},
    {"std140", 140},
    {"shared", 140},
    {"packed", 140},
    {"row_major", 140},
    {"column_major", 140},
    {"index", 330},
    {"binding", 420},
    {"early_fragment_tests", 420},
    {"depth_any"},
    {"depth_greater"},
    {"depth_less"},
    {"depth_unchanged"},
    {"std430", 430},
    {"offset", 440},
    {"align", 440},
    {"xfb_buffer", 440},
    {"xfb_offset", 440},
    {"xfb_stride", 440},
    // These four are Vulkan's.
    {"set"},
    {"push_constant"},
    {"constant_id"},
    {"scalar"},
    {"component", 440, "variables that share a location", "give each its own"},
    {"origin_upper_left", 150, "'origin_upper_left'",
     "gl_FragCoord counts from the bottom, so subtract its y from the frame's height"},
    {"pixel_center_integer", 150, "'pixel_center_integer'", "subtract 0.5 from gl_FragCoord.xy"},
    {"vertices", 400, "a tessellation shader", "it runs vertex and fragment shaders"},
});

}  // namespace

[[gnu::noinline]] void DesktopParser::layout(syntax::Qualifiers& result) {
    parser_.expect("("_s);
    do {
        const Token& name = parser_.expectName();
        const syntax::Expr* value = parser_.accept("="_s) ? parser_.assignment() : nullptr;
        if (parser_.unwinding_) return;
        if (name.symbol == "location"_s) {
            if (!value) parser_.failExpecting("'='");
            result.locationValue = value;
        }
        judgeLayout(name);
    } while (parser_.accept(","_s));
    parser_.expect(")"_s);
}

void DesktopParser::judgeLayout(const Token& name) {
    Reporter& reporter = parser_.reporter_;
    const std::string& word = parser_.files_.lexicon.spelling(name.symbol);
    const auto row = std::ranges::find(kLayoutRows, word, &LayoutRow::name);
    if (word == "set" || word == "push_constant") parser_.tree_.isForVulkan = true;
    if (row == kLayoutRows.end()) {
        Spelling guess(word);
        for (const LayoutRow& each : kLayoutRows) guess.consider(each.name);
        reporter.error(name.span, "a vertex or fragment shader has no layout '{}'{}",
                       {word, guess.hint()});
    } else if (!row->unrun.empty()) {
        cannotRun(reporter, name.span, row->unrun, row->advice);
    } else {
        VersionWarnings(parser_.language_.rules, reporter)
            .ifBefore(row->since, name.span, "the layout '{}'", {word});
    }
}

[[gnu::noinline]] syntax::Expr* DesktopParser::list() {
    const Parser::Level level(parser_, parser_.expressionDepth_, "expressions");
    syntax::Expr* result = parser_.node(ExprKind::Construct, parser_.take(), Operator::None, {});
    do {
        parser_.addOperand(*result, parser_.at("{"_s) ? list() : parser_.assignment());
    } while (parser_.accept(","_s) && !parser_.at("}"_s));
    parser_.close(*result, "}"_s);
    return result;
}

}  // namespace deferred
}  // namespace fragscope
