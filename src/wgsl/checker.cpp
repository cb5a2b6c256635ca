// The Checker's walk over a module, and its names.

#include "wgsl/checker.h"

#include <algorithm>
#include <utility>

#include "front/name_guess.h"
#include "program/half.h"
#include "wgsl/builtin_calls.h"
#include "wgsl/declaration_order.h"
#include "wgsl/textures.h"
#include "wgsl/type_names.h"
#include "wgsl/wording.h"

namespace fragscope::wgsl {
namespace {

/// Marks all that may give an `f16` a number that binary16 lacks.
void markRounding(Program& program) {
    for (Expr& expr : program.exprs) {
        const Variable* root = rootOf(&expr)->variable;
        // An entry point's parameters become inputs.
        const bool isGiven = root && (root->isGiven() || root->storage == Storage::Parameter);
        const bool computes = expr.kind == ExprKind::Binary || expr.kind == ExprKind::Builtin ||
                              (expr.kind == ExprKind::Construct && expr.type.isBasic());
        expr.rounds = holdsHalves(expr.type, expr.precision) && (isGiven || computes);
        // Of an array or a struct that is only picked from, it is enough to round the part.
        if (isAccess(expr) && rootOf(&expr)->variable && !expr.operands[0]->type.isBasic())
            editableNode(*expr.operands[0]).rounds = false;
    }
}

}  // namespace

Checker::Checker(const syntax::Module& module, SourceSet& files, Program& program)
    : ValueMaker(files, program),
      module_(module),
      files_(files),
      samplerWays_(module, files, program),
      allowsF16_(std::ranges::count(module.enables, "f16", &syntax::Word::text) > 0) {}

void Checker::checkModule() {
    // Until its turn comes each is faulty, which only a part of a cycle can notice.
    std::vector<Meaning*> declared;
    for (const syntax::Declaration* each : module_.topLevel) {
        using enum syntax::DeclarationKind;
        const Meaning::Kind kind = each->kind == Function   ? Meaning::Kind::Function
                                   : each->kind == Variable ? Meaning::Kind::Value
                                                            : Meaning::Kind::Type;
        declared.push_back(
            each->kind == ConstAssert ? nullptr : &bind({kind, each->name, each, each->variable}));
    }
    const auto dependencies = dependenciesOf(module_);
    for (const std::size_t place : declarationOrder(module_, dependencies, reporter_)) {
        if (reporter_.stopped()) return;
        Meaning* meaning = declared[place];
        if (!meaning) {
            constAssert(*module_.topLevel[place]->expr);
            continue;
        }
        for (const Dependency& each : dependencies[place])
            meaning->uses.push_back(declared[each.on]);
        declaration(*meaning);
        globals_.push_back(meaning);
    }
    if (allowsF16_) markRounding(program_);
}

Meaning& Checker::bind(Meaning meaning) {
    Meaning& kept = meanings_.emplace_back(std::move(meaning));
    if (const Meaning* earlier = scopes_.find(kept.name.text, true)) {
        const bool isOurs = files_.roleOf(kept.name.span) == FileRole::Hidden;
        const bool overloads = kept.kind == Meaning::Kind::Function && earlier->kind == kept.kind;
        reporter_.error(
            (isOurs ? *earlier : kept).name.span, "'{}' is already declared{}",
            {kept.name.text, overloads ? ", and WGSL has no overloading; choose another name"
                             : kept.declaration ? ""
                                                : " in this scope"});
        reporter_.note((isOurs ? kept : *earlier).name.span, "it is declared here");
        if (kept.declaration) return kept;
    }
    scopes_.bind(kept.name.text, &kept);
    return kept;
}

const Meaning* Checker::lookUp(const syntax::Word& name) {
    const Meaning* meaning = scopes_.find(name.text);
    if (meaning && meant_.try_emplace(&name, meaning).second)
        nameUses_.push_back({name.span, meaning});
    return meaning;
}

const Meaning* Checker::meaningOf(const syntax::Word& word) const {
    const auto found = meant_.find(&word);
    return found == meant_.end() ? nullptr : found->second;
}

std::string_view Checker::enumerant(const syntax::Expr& source) const {
    const bool isPlain = source.kind == syntax::ExprKind::Name && source.templates.empty();
    return isPlain && !scopes_.find(source.word.text) ? source.word.text : "";
}

void Checker::undeclared(const syntax::Word& name, Meaning::Kind wanted) {
    if (module_.skipped.contains(name.text) || !excused_.insert(name.text).second) return;
    std::string hint = otherLanguageHint(name.text);
    if (hint.empty()) {
        Spelling guess(name.text);
        for (const auto& entry : scopes_.entries()) {
            if ((entry.meant->kind == Meaning::Kind::Value) == (wanted == Meaning::Kind::Value))
                guess.consider(entry.name);
        }
        if (wanted == Meaning::Kind::Function) {
            for (const std::string_view each : builtinFunctionNames()) guess.consider(each);
        }
        if (wanted != Meaning::Kind::Value) {
            for (const std::string& each : predeclaredTypeNames()) guess.consider(each);
            for (const std::string_view each : textureTypeNames()) guess.consider(each);
        }
        hint = guess.hint();
    }
    reporter_.error(name.span,
                    wanted == Meaning::Kind::Value  ? "'{}' is not declared{}"
                    : wanted == Meaning::Kind::Type ? "there is no type '{}'{}"
                                                    : "there is no function '{}'{}",
                    {name.text, hint});
}

void Checker::wrongKind(const syntax::Word& name, const Meaning* meaning, const char* wanted) {
    const bool isType =
        meaning ? meaning->kind == Meaning::Kind::Type : isPredeclaredType(name.text);
    const bool isValue = meaning && meaning->kind == Meaning::Kind::Value;
    reporter_.error(name.span, "'{}' is {} here, and not {}",
                    {name.text,
                     isValue  ? "a value"
                     : isType ? "a type"
                              : "a function",
                     wanted});
    if (meaning) reporter_.note(meaning->name.span, "it is declared here");
}

bool Checker::isBuiltinFunction(std::string_view name) {
    return std::ranges::binary_search(builtinFunctionNames(), name);
}

void Checker::requireF16(Span span) {
    if (std::exchange(allowsF16_, true)) return;
    reporter_.error(span, "f16 must be switched on; write 'enable f16;' at the top");
}

}  // namespace fragscope::wgsl
