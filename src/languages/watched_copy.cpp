#include "languages/watched_copy.h"

#include <algorithm>

#include "glsl/watch_insertion.h"
#include "program/builtins.h"
#include "wgsl/check.h"

namespace fragscope {
inline namespace deferred {
namespace {

bool isDiscard(const Site& site) {
    return site.kind == SiteKind::Jump && site.stmt->kind == StmtKind::Discard;
}

bool isQuadRead(const Site& site) {
    return site.kind == SiteKind::Expression && site.expr->overload &&
           (site.expr->overload->traits & kReadsQuad) != 0;
}

/// Whether such a site is in the function, or in any that it calls.
bool mayReach(const Program& program, const Function& function, bool (*isSought)(const Site&)) {
    std::vector<bool> reaches(program.functions.size());
    for (const Site& site : program.sites) {
        if (site.function && isSought(site)) reaches[site.function->id] = true;
    }
    for (const Function* each : program.reachable) {
        for (const Function* callee : each->callees)
            reaches[each->id] = reaches[each->id] || reaches[callee->id];
    }
    return reaches[function.id];
}

/// Empty if the expression leaves the run alone and has a value.
std::string flawOf(const Program& program, const Expr& watched) {
    for (const Site& site : program.sites) {
        if (site.hidden || !encloses(watched.span, site.span)) continue;
        if (site.kind == SiteKind::Write || site.kind == SiteKind::OutArgument)
            return "a watch cannot change `" + site.variable->name + "`";
        const Function* callee = site.kind == SiteKind::Expression ? site.expr->function : nullptr;
        if (callee && mayReach(program, *callee, isDiscard))
            return "a watch cannot call `" + callee->name + "`, which may discard the pixel";
        // GLSL's checker refuses that by itself.
        if (program.stage == Stage::Vertex && program.language() == Language::Wgsl &&
            (callee ? mayReach(program, *callee, isQuadRead) : isQuadRead(site)))
            return "a vertex has no neighbours, so it has no derivatives";
    }
    const bool hasValue = watched.type.base != Base::Void && !watched.type.isHandle();
    return hasValue ? "" : "a " + watched.type.name(program.language()) + " has no value to show";
}

}  // namespace

bool breaksOutOfBrackets(std::string_view text) {
    int depth = 0;
    for (const char c : text) {
        depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
        if (depth < 0) break;
    }
    return depth != 0 || text.find_first_of("{};#\\\n\r") != std::string_view::npos ||
           text.find("//") != std::string_view::npos || text.find("/*") != std::string_view::npos;
}

WatchedCopy copyWithWatch(const Shader& shader, const WatchPlace& place,
                          std::string_view expression) {
    if (std::ranges::count(expression, '(') != std::ranges::count(expression, ')'))
        return {.flaw = "its brackets do not match"};
    if (breaksOutOfBrackets(expression)) return {.flaw = "it is not one expression"};
    const auto [checked, watched] = shader.language() == Language::Wgsl
                                        ? wgsl::checkWithWatch(shader, place, expression)
                                        : checkGlslWithWatch(shader, place, expression);
    if (!checked.shader) {
        return {.flaw =
                    std::ranges::find(checked.diagnostics, Severity::Error, &Diagnostic::severity)
                        ->message};
    }
    if (checked.shader->uniformWords != shader.uniformWords)
        return {.flaw = "it reads a uniform that the shader does not"};
    if (!watched) return {.flaw = "no code runs at that line"};
    if (std::string flaw = flawOf(checked.shader->program(), *watched); !flaw.empty())
        return {.flaw = std::move(flaw)};
    return {checked.shader, watched->site};
}

}  // namespace deferred
}  // namespace fragscope
