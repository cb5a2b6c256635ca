#include <utility>

#include "draw/gpu_trace.h"
#include "eval/evaluator.h"
#include "eval/lowering.h"
#include "program/half.h"

namespace fragscope::eval {
namespace {

const Stmt* finalReturn(const Function& function) {
    const std::vector<const Stmt*>& body = function.body->children;
    return !body.empty() && body.back()->kind == StmtKind::Return ? body.back() : nullptr;
}

/// Every expression but those that are a whole statement, and store nothing.
std::vector<std::uint8_t> unlistedSites(const Program& program) {
    std::vector<std::uint8_t> unlisted(program.sites.size());
    for (const Expr& expr : program.exprs) unlisted[expr.site] = 1;
    for (const Stmt& stmt : program.stmts) {
        if (stmt.kind == StmtKind::Expression && stmt.expr && stmt.expr->writes.empty())
            unlisted[stmt.expr->site] = 0;
    }
    return unlisted;
}

}  // namespace

Lowering::Lowering(const Shader& shader, const Program& program, Variant variant)
    : program_(program),
      watch_(variant.watch),
      watchedSite_(variant.site),
      adopted_(variant.adopts ? recordedSites(program) : std::vector<bool>()),
      omitted_(watch_ == Watch::Lines ? unlistedSites(program) : std::vector<std::uint8_t>()),
      survey_(program),
      builder_(variant, shader.uniformWords, program.stage),
      places_(shader, program, survey_, builder_),
      routines_(program.functions.size(), kNone) {}

Ir Lowering::run() && {
    for (const Function* function : program_.reachable) {
        if (function == program_.main || survey_.functions[function->id].inlined) continue;
        builder_.beginRoutine();
        lowerBody(*function);
        routines_[function->id] = builder_.endRoutine();
    }
    builder_.beginRoutine();
    for (const Variable& variable : program_.variables) {
        if (variable.storage == Storage::Output && variable.used)
            places_.clear(places_.of(variable));
    }
    // An initialiser may call a function that reads a later global.
    for (const Stmt* global : program_.globals) {
        if (global->variable->constant.empty()) places_.clear(places_.of(*global->variable));
    }
    for (const Stmt* global : program_.globals) lower(*global);
    lowerBody(*program_.main);
    checkColorIsWritten();
    builder_.endRoutine();
    builder_.ir().omitted = std::move(omitted_);
    return std::move(builder_.ir());
}

Scalars Lowering::halved(SiteId site, const Type& type, Precision precision, Scalars value) {
    if (!builder_.halves()) return value;
    for (std::uint32_t at = 0; at < value.size(); ++at) {
        if (isHalfAt(type, precision, at)) value[at].ref = builder_.half(site, value[at].ref);
    }
    return value;
}

Scalars Lowering::halved(const Expr& expr, Scalars value) {
    if (!expr.rounds) return value;
    return halved(expr.site, expr.type, expr.precision, std::move(value));
}

void Lowering::halveInPlace(SiteId site, const Place& place, Precision precision) {
    if (builder_.halves() && isHalf(place.type, precision))
        places_.write(place, halved(site, place.type, precision, places_.read(place)));
}

void Lowering::charge(SiteId site) {
    if (!speculating_) builder_.charge(site, operationCost(program_.sites[site]));
}

void Lowering::finish(SiteId site, const Scalars& value) {
    charge(site);
    if (watches(site)) builder_.observe(site, value);
}

void Lowering::finishVariable(SiteId site) {
    if (site == kNoSite) return;
    charge(site);
    if (watches(site)) observePlace(site, places_.of(*program_.sites[site].variable));
}

void Lowering::finishStore(SiteId site, const Target& target) {
    finishVariable(site);
    const SiteId part = program_.partOf(site);
    if (part == kNoSite || !watches(part)) return;
    for (const auto& [access, place] : target) {
        if (access == program_.sites[part].expr) observePlace(part, place);
    }
}

void Lowering::observePlace(SiteId site, const Place& place) {
    if (place.space == Place::Space::Slots && !place.offset &&
        place.type.scalarCount() > kMaxRecordedBase) {
        builder_.observeSlots(site, place.first, place.type.scalarCount());
    } else {
        builder_.observe(site, places_.read(place));
    }
}

void Lowering::checkColorIsWritten() {
    if (!builder_.watchesHazards() || program_.end == kNoSite) return;
    if (program_.sites[program_.end].hidden) return;
    const Variable* color = program_.authorsColor;
    if (color && color->used) {
        Place channels = places_.of(*color);
        channels.type = Type::of(color->type.base, static_cast<int>(program_.authorsChannels));
        places_.expectWritten(channels, false, HazardKind::UnwrittenOutput);
    } else {
        builder_.hazard(HazardKind::UnwrittenOutput, builder_.constant(kTrue));
    }
    builder_.check(program_.end);
}

Place Lowering::resultOf(const Function& function) {
    return places_.temporary(&function.result, function.result);
}

Place Lowering::fellOffEnd(const Function& function) {
    return places_.temporary(static_cast<const void*>(&function.body), Type::of(Base::Bool));
}

void Lowering::lowerBody(const Function& function) {
    const Scope outer = std::exchange(scope_, {&function, builder_.openLabel()});
    for (const Variable* parameter : function.parameters) {
        if (parameter->direction != Direction::Out)
            halveInPlace(parameter->site, places_.of(*parameter), parameter->precision);
        finishVariable(parameter->site);
    }
    const bool hasResult = function.result.base != Base::Void;
    if (hasResult) builder_.store(fellOffEnd(function).first, builder_.constant(0));
    lower(*function.body);
    if (hasResult && finalReturn(function) == nullptr) {
        places_.clear(resultOf(function));
        builder_.store(fellOffEnd(function).first, builder_.constant(kTrue));
    }
    builder_.closeLabel();
    scope_ = outer;
}

void Lowering::lower(const Stmt& stmt) {
    switch (stmt.kind) {
        case StmtKind::Block:
            for (const Stmt* child : stmt.children) lower(*child);
            return;
        case StmtKind::Declare: return lowerDeclare(stmt);
        case StmtKind::Expression: lower(*stmt.expr); return;
        case StmtKind::If: return lowerIf(stmt);
        case StmtKind::Loop:
        case StmtKind::DoWhile: return lowerLoop(stmt);
        case StmtKind::Switch: return lowerSwitch(stmt);
        case StmtKind::Case: return builder_.closeLabel();
        case StmtKind::Return: return lowerReturn(stmt);
        case StmtKind::Break:
        case StmtKind::Continue:
            finish(stmt.site, {});
            return builder_.park(stmt.kind == StmtKind::Break ? scope_.breakLabel
                                                              : scope_.continueLabel);
        case StmtKind::Discard: finish(stmt.site, {}); return builder_.discard(survey_.readsQuad);
    }
}

void Lowering::lowerDeclare(const Stmt& stmt) {
    const Place place = places_.of(*stmt.variable);
    if (stmt.expr == nullptr) {
        places_.clear(place);
    } else if (place.space == Place::Space::Slots) {
        places_.write(place,
                      halved(stmt.site, place.type, stmt.variable->precision, lower(*stmt.expr)));
    } else if (watch_ != Watch::Nothing) {
        lower(*stmt.expr);
    }
    finishVariable(stmt.site);
}

Scalar Lowering::lowerCondition(const Stmt& stmt) {
    const Scalars value = lower(*stmt.expr);
    if (stmt.variable != nullptr) places_.write(places_.of(*stmt.variable), value);
    finish(stmt.site, value);
    return value[0];
}

void Lowering::lowerIf(const Stmt& stmt) {
    const Scalar condition = lowerCondition(stmt);
    const std::uint32_t end = builder_.openLabel();
    builder_.park(builder_.openLabel(), kParkIfFalse, condition.ref);
    lower(*stmt.body);
    if (stmt.otherwise != nullptr) builder_.park(end);
    builder_.closeLabel();
    if (stmt.otherwise != nullptr) lower(*stmt.otherwise);
    builder_.closeLabel();
}

void Lowering::lowerLoop(const Stmt& stmt) {
    for (const Stmt* child : stmt.children) lower(*child);
    const Writes writes = writesOf(stmt, program_, survey_);
    for (const Variable* variable : writes.variables) places_.forget(*variable);
    if (writes.globals) builder_.forgetShared();

    const Scope outer = scope_;
    scope_.breakLabel = builder_.openLabel();
    if (watchesFrames(watch_)) builder_.enter(stmt.loopSite);
    builder_.beginLoop();
    const auto test = [&] {
        builder_.park(scope_.breakLabel, kParkIfFalse, lowerCondition(stmt).ref);
    };
    if (stmt.kind == StmtKind::Loop && stmt.expr != nullptr) test();
    scope_.continueLabel = builder_.openLabel();
    lower(*stmt.body);
    builder_.closeLabel();
    if (stmt.step != nullptr) lower(*stmt.step);
    if (stmt.otherwise != nullptr) lower(*stmt.otherwise);
    if (stmt.kind == StmtKind::DoWhile) test();
    charge(stmt.loopSite);
    builder_.endLoop();
    builder_.closeLabel(watchesFrames(watch_));
    scope_ = outer;
}

void Lowering::lowerSwitch(const Stmt& stmt) {
    const Scalar value = lowerCondition(stmt);
    // A case may jump past a declaration.
    for (const Stmt* child : stmt.children) {
        if (child->kind == StmtKind::Declare && child->variable->constant.empty())
            places_.clear(places_.of(*child->variable));
    }
    const Scope outer = scope_;
    std::uint32_t unmatched = scope_.breakLabel = builder_.openLabel();
    std::vector<std::pair<Word, std::uint32_t>> cases;
    for (auto child = stmt.children.rbegin(); child != stmt.children.rend(); ++child) {
        if ((*child)->kind != StmtKind::Case) continue;
        const std::uint32_t label = builder_.openLabel();
        if ((*child)->expr == nullptr)
            unmatched = label;
        else
            cases.emplace_back(constantOf(*(*child)->expr)[0], label);
    }
    for (const auto& [word, label] : cases) {
        builder_.park(label, kParkIfTrue,
                      builder_.apply(Op::IntEqual, {value.ref, builder_.constant(word)}));
    }
    builder_.park(unmatched);
    for (const Stmt* child : stmt.children) lower(*child);
    builder_.closeLabel();
    scope_ = outer;
}

void Lowering::lowerReturn(const Stmt& stmt) {
    const Scalars value = halved(stmt.site, scope_.function->result, scope_.function->precision,
                                 stmt.expr != nullptr ? lower(*stmt.expr) : Scalars{});
    if (!value.empty()) places_.write(resultOf(*scope_.function), value);
    finish(stmt.site, value);
    if (&stmt != finalReturn(*scope_.function)) builder_.park(scope_.returnLabel);
}

}  // namespace fragscope::eval
