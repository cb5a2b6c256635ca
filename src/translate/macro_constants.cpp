#include "translate/macro_constants.h"

#include <algorithm>
#include <tuple>

#include "translate/effects.h"
#include "translate/expr_writer.h"

namespace fragscope::wgsl {
namespace {

struct MacroLine {
    Span span;
    bool isOneToken = false;
};

/// Those that take no arguments.
std::map<std::string_view, MacroLine> macrosDefinedIn(const FileSet& files) {
    std::map<std::string_view, MacroLine> macros;
    for (std::uint32_t file = 0; file < files.files.size(); ++file) {
        const std::vector<Token>& tokens = files.lexed(file).tokens;
        for (std::size_t i = 0; i + 4 < tokens.size(); ++i) {
            if (!tokens[i].startsLine || files.textOf(tokens[i].span) != "#" ||
                files.textOf(tokens[i + 1].span) != "define" || tokens[i + 3].startsLine ||
                !tokens[i + 3].afterSpace) {
                continue;
            }
            std::size_t last = i + 3;
            while (!tokens[last + 1].startsLine && tokens[last + 1].kind != TokenKind::End) ++last;
            const auto entry =
                macros
                    .try_emplace(files.textOf(tokens[i + 2].span),
                                 MacroLine{join(tokens[i].span, tokens[last].span), last == i + 3})
                    .first;
            entry->second.isOneToken &= last == i + 3;
        }
    }
    return macros;
}

bool canStandAlone(const Expr& expr) {
    bool namesLocal = false;
    forEachExpr(expr,
                [&](const Expr& each) { namesLocal |= each.variable && each.variable->function; });
    return !namesLocal && !expr.constant.empty() && isFinite(expr.type, expr.constant);
}

}  // namespace

MacroConstants findMacroConstants(const Program& program, const FileSet& files) {
    const std::map<std::string_view, MacroLine> macros = macrosDefinedIn(files);
    // All that a macro makes has the span of its use.
    std::vector<bool> isInner(program.sites.size());
    for (const Expr& expr : program.exprs) {
        for (const Expr* operand : expr.operands)
            isInner[operand->site] = operand->span == expr.span && !expr.isImplicit;
    }
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<const Expr*>> madeAt;
    for (const Expr& expr : program.exprs) {
        if (!isInner[expr.site] && !expr.isImplicit && macros.contains(files.textOf(expr.span)))
            madeAt[{expr.span.file, expr.span.begin}].push_back(&expr);
    }
    MacroConstants found;
    std::map<std::string_view, const MacroConstant*> byName;
    for (const auto& [place, made] : madeAt) {
        const std::string_view name = files.textOf(made[0]->span);
        const MacroLine& line = macros.at(name);
        // The operators around a use may have pulled its value apart.
        if ((made.size() > 1 && !line.isOneToken) || !canStandAlone(*made[0])) continue;
        const MacroConstant*& constant = byName[name];
        if (!constant)
            constant =
                &found.all.emplace_back(MacroConstant{std::string(name), line.span, made[0]});
        for (const Expr* use : made) {
            if (use->type == constant->value->type && use->constant == constant->value->constant)
                found.uses[use] = constant;
        }
    }
    return found;
}

}  // namespace fragscope::wgsl
