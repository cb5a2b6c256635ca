#include "inspect/outline.h"
#include "program/sort.h"

#include <algorithm>
#include <array>
#include <utility>

namespace fragscope {
namespace {

/// Of two that end together the inner one runs first: `a = b = 1`.
auto entryOrder(const Outline::Entry& entry) {
    return std::array{entry.line.file, static_cast<std::uint32_t>(entry.line.number),
                      entry.span.end, ~entry.span.begin, entry.site};
}

/// How well an entry stands for its line. Zero if it has no picture.
int pictureRank(const Site& site) {
    if (site.type.base == Base::Void || site.type.base == Base::Sampler) return 0;
    if (site.kind == SiteKind::Parameter) return 1;
    return site.kind == SiteKind::Condition ? 2 : 3;
}

std::vector<SiteId> storesByTarget(const Program& program) {
    std::vector<SiteId> stores(program.sites.size(), kNoSite);
    for (SiteId id = 0; id < stores.size(); ++id) {
        const Site& store = program.sites[id];
        if (store.kind != SiteKind::Write && store.kind != SiteKind::OutArgument) continue;
        const SiteId part = program.partOf(id) == kNoSite ? id : program.partOf(id);
        if (store.kind == SiteKind::Write) stores[store.expr->site] = part;
        const Expr* target = &targetOf(program, id);
        for (; isAccess(*target); target = target->operands[0]) stores[target->site] = part;
        stores[target->site] = id;
    }
    return stores;
}

}  // namespace

Outline::Outline(std::shared_ptr<const Shader> shader, std::optional<Stage> stage)
    : shader_(std::move(shader)),
      program_(&shader_->programOf(stage.value_or(shader_->shown))),
      flow_(program()),
      colors_(guessColors(*shader_, program())),
      storeByTarget_(storesByTarget(program())) {
    for (SiteId id = 0; id < program().sites.size(); ++id) {
        const Site& place = site(id);
        if (place.kind == SiteKind::Expression || place.kind == SiteKind::Loop ||
            place.kind == SiteKind::End || place.hidden || program().partOf(id) != kNoSite) {
            continue;
        }
        if (place.kind == SiteKind::Parameter &&
            (place.variable->name.empty() || place.variable->direction == Direction::Out)) {
            continue;
        }
        addEntry(place.span, id, site(program().wholeOf(id)).variable);
    }
    for (const Stmt& stmt : program().stmts) {
        const bool storesNothing = stmt.kind == StmtKind::Expression && stmt.expr &&
                                   stmt.expr->writes.empty() && stmt.expr->op != Operator::Comma &&
                                   stmt.expr->kind != ExprKind::Literal;
        if (storesNothing) addEntry(stmt.expr->span, stmt.expr->site, nullptr);
    }
    for (const Variable& variable : program().variables) {
        // In WGSL the author declares the built-in values too.
        const bool isDeclared =
            variable.system == SystemValue::None || program().language() == Language::Wgsl;
        if (variable.isGiven() && isDeclared && variable.type.base != Base::Sampler)
            addEntry(variable.span, kNoSite, &variable);
    }
    // A module of WGSL holds both stages. What only the other one runs has no value in this one.
    if (shader_->vertex && shader_->vertexFile == shader_->fragmentFile) {
        const Program& other =
            program_ == shader_->vertex.get() ? *shader_->fragment : *shader_->vertex;
        std::erase_if(entries_, [&](const Entry& entry) {
            const Function* function = entry.site == kNoSite ? nullptr : site(entry.site).function;
            return function && std::ranges::count(program().reachable, function) == 0 &&
                   std::ranges::count(other.reachable, function->nameSpan, &Function::nameSpan) > 0;
        });
    }
    sortBy(entries_, entryOrder);
    if (shader_->vertex && program().stage == Stage::Fragment)
        vertex_ = std::make_shared<Outline>(shader_, Stage::Vertex);
}

void Outline::addEntry(Span span, SiteId id, const Variable* variable) {
    const SourceFile& file = shader_->files[span.file];
    if (file.role() == FileRole::Hidden || span.begin == span.end) return;
    entries_.push_back({lineOf(span), file.lineOf(span.end - 1), span, id, variable});
}

Line Outline::lineOf(const Span& span) const {
    return {span.file, shader_->files[span.file].lineOf(span.begin)};
}

std::string Outline::describe(Line line) const {
    return "line " + std::to_string(line.number) +
           (line.file == 0 ? "" : " of " + shader_->files[line.file].name());
}

std::string Outline::nameOf(SiteId id) const {
    const Site& place = site(id);
    if (place.variable) return place.variable->name;
    switch (place.kind) {
        case SiteKind::Return: return "return";
        case SiteKind::Condition: return "condition";
        case SiteKind::Loop: return "loop";
        case SiteKind::Jump:
            if (place.stmt->kind == StmtKind::Discard) return "discard";
            return place.stmt->kind == StmtKind::Break ? "break" : "continue";
        case SiteKind::Part: return nameOfPlace(*place.expr);
        default: return textOf(place.span);
    }
}

/// It is spelt from the tree, since all that a macro makes has the span of the macro's use.
std::string Outline::nameOfPlace(const Expr& place) const {
    if (!isAccess(place)) return place.variable->name;
    const Expr& base = *place.operands[0];
    if (place.kind == ExprKind::Member) {
        if (base.type.structure->wrapsArray) return nameOfPlace(base);
        return nameOfPlace(base) + "." + base.type.structure->members[place.member].name;
    }
    const Expr& index = *place.operands[1];
    std::string text = "…";
    if (index.span.end - index.span.begin < place.span.end - place.span.begin) {
        text = textOf(index.span);
    } else if (index.variable) {
        text = index.variable->name;
    } else if (!index.constant.empty()) {
        text = std::to_string(index.constant[0]);
    }
    return nameOfPlace(base) + "[" + text + "]";
}

ValuePart Outline::partOf(SiteId id, std::optional<std::uint32_t> scalar) const {
    const ValuePart whole{nameOf(id), site(id).type, 0, isColor(id)};
    return scalar ? partHolding(whole, *scalar) : whole;
}

std::string Outline::textOf(Span span) const {
    std::string text;
    const std::string_view source = shader_->files[span.file].text();
    for (const char c : source.substr(span.begin, span.end - span.begin)) {
        const bool isSpace = c == ' ' || c == '\t' || c == '\r' || c == '\n';
        if (!isSpace || !text.ends_with(' ')) text += isSpace ? ' ' : c;
    }
    return text;
}

std::span<const Outline::Entry> Outline::entriesOn(Line line) const {
    return std::ranges::equal_range(entries_, line, {}, &Entry::line);
}

std::optional<SiteId> Outline::firstUseOf(const Variable& variable) const {
    std::optional<SiteId> best;
    const auto rank = [&](SiteId id) {
        return std::pair(site(id).function != program().main, flow_.orderOf(id));
    };
    for (const Expr& expr : program().exprs) {
        if (expr.kind != ExprKind::Variable || expr.variable != &variable) continue;
        if (!best || rank(expr.site) < rank(*best)) best = expr.site;
    }
    return best;
}

std::optional<SiteId> Outline::siteOfLine(Line line) const {
    const std::span<const Entry> onLine = entriesOn(line);
    std::optional<SiteId> best;
    int bestRank = 1;
    for (const Entry& entry : onLine.empty() ? entries() : onLine) {
        if (entry.line.file != line.file || entry.line > line || entry.lastLine < line.number) {
            continue;
        }
        if (entry.site == kNoSite) {
            if (!best) best = firstUseOf(*entry.variable);
        } else if (const int rank = pictureRank(site(entry.site)); rank >= bestRank) {
            best = entry.site;
            bestRank = rank;
        }
    }
    return best;
}

std::vector<SiteId> Outline::sitesOn(Line line) const {
    std::vector<SiteId> found;
    for (SiteId id = 0; id < program().sites.size(); ++id) {
        const Site& place = site(id);
        const bool isLiteral = place.kind == SiteKind::Expression && isWrittenNumber(*place.expr);
        if (!isLiteral && storeByTarget_[id] == kNoSite && pictureRank(place) > 0 &&
            lineOf(id) == line)
            found.push_back(id);
    }
    flow_.sortAsTheyRun(found);
    return found;
}

std::optional<SiteId> Outline::siteAt(std::uint32_t file, std::uint32_t offset) const {
    std::optional<SiteId> best;
    std::pair<std::uint32_t, std::uint32_t> bestRank{UINT32_MAX, 0};
    for (SiteId id = 0; id < program().sites.size(); ++id) {
        const Site& place = site(id);
        const bool names = place.kind == SiteKind::Declare || place.kind == SiteKind::Parameter;
        if (!names && (place.kind != SiteKind::Expression || isWrittenNumber(*place.expr))) {
            continue;
        }
        const Span span = names ? place.variable->span : place.span;
        if (span.file != file || offset < span.begin || offset >= span.end) continue;
        if (pictureRank(place) == 0) continue;
        // All of a macro's expansion has one span: its value is that of the outermost expression.
        const std::pair rank{span.end - span.begin, UINT32_MAX - flow_.orderOf(id)};
        if (rank >= bestRank) continue;
        bestRank = rank;
        best = storeByTarget_[id] == kNoSite ? id : storeByTarget_[id];
    }
    return best;
}

std::uint32_t Outline::pinsHolding(SiteId id, std::span<const Pin> pins) const {
    std::uint32_t kept = 0;
    for (std::size_t i = pins.size(); i-- > 0;) {
        bool fits = flow_.canEnclose(pins[i].site, id);
        for (std::size_t newer = i + 1; fits && newer < pins.size(); ++newer) {
            fits = (kept >> newer & 1U) == 0 || flow_.canEnclose(pins[i].site, pins[newer].site) ||
                   flow_.canEnclose(pins[newer].site, pins[i].site);
        }
        if (fits) kept |= 1U << i;
    }
    return kept;
}

Selector Outline::selectorFor(SiteId id, std::span<const Pin> pins) const {
    pins = newestPins(pins);
    Selector selector{id};
    const std::uint32_t kept = pinsHolding(id, pins);
    for (std::size_t i = 0; i < pins.size(); ++i) {
        if ((kept >> i & 1U) != 0) selector.pins.push_back(pins[i]);
    }
    return selector;
}

}  // namespace fragscope
