#include "figure/compiled_watch.h"

#include <algorithm>

#include "figure/stored_sites.h"
#include "inspect/text_match.h"
#include "languages/watched_copy.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr std::size_t kMostEditsRemembered = 200;

std::size_t hashOfText(const Shader& shader) {
    std::size_t hash = 0;
    for (const SourceFile& file : shader.files)
        hash = 31 * hash + std::hash<std::string_view>()(file.text());
    return hash;
}

/// Null if the shader has no such file. The watch may leave out its folders.
const SourceFile* fileOfWatch(const Shader& shader, const WatchSpec& watch) {
    if (watch.file.empty()) return shader.files.data();
    auto file = std::ranges::find(shader.files, watch.file, &SourceFile::name);
    if (file == shader.files.end())
        file = std::ranges::find_if(shader.files, [&](const SourceFile& each) {
            return each.name().ends_with("/" + watch.file);
        });
    return file == shader.files.end() || file->role() == FileRole::Hidden ? nullptr : &*file;
}

/// The site whose value the line shows, or else its last that runs.
const Site* statementOn(const Outline& outline, Line line) {
    const std::span<const Outline::Entry> entries = outline.entriesOn(line);
    if (!entries.empty() && entries.back().site == kNoSite) return nullptr;
    const SiteId id =
        outline.siteOfLine(line).value_or(entries.empty() ? kNoSite : entries.back().site);
    if (id == kNoSite) return nullptr;
    const Site& site = outline.site(id);
    return site.function && site.kind != SiteKind::Parameter ? &site : nullptr;
}

/// The end of the line, or as near as is inside its function's braces. Outside any function it is
/// the start of the entry point, where every global has its first value.
Span gapAfter(const Outline& outline, Line line) {
    const SourceFile& file = outline.shader().files[line.file];
    const std::uint32_t start = file.lineStart(line.number);
    const auto end = start + static_cast<std::uint32_t>(file.lineText(line.number).size());
    Span gap;
    for (const Function& function : outline.program().functions) {
        if (!function.body) continue;
        const Span body = function.body->span;
        if (body.file == line.file && function.span.begin <= end && start < body.end)
            return {body.file, std::max(body.begin + 1, std::min(end, body.end - 1))};
        if (function.isEntry && outline.shader().files[body.file].role() == FileRole::Author)
            gap = {body.file, body.begin + 1};
    }
    return gap;
}

/// A line that starts an `if` has run, whichever way that went.
WatchPlace placeOn(const Outline& outline, Line line) {
    WatchPlace place{statementOn(outline, line), gapAfter(outline, line)};
    const std::vector<Site>& sites = outline.program().sites;
    for (const Outline::Entry& entry : outline.entriesOn(line)) {
        if (!place.site || entry.site == kNoSite) continue;
        const Site& test = sites[entry.site];
        if (test.kind != SiteKind::Condition || test.stmt->kind != StmtKind::If) continue;
        const Span whole = test.stmt->span;
        // A later statement on the line runs anyway.
        if (place.site->span.begin >= whole.end) continue;
        const bool jumps = std::ranges::any_of(sites, [&](const Site& site) {
            return (site.kind == SiteKind::Jump || site.kind == SiteKind::Return) &&
                   site.span.file == whole.file &&
                   site.span.begin - whole.begin < whole.end - whole.begin;
        });
        const bool endsHere = outline.lineOf(Span{whole.file, whole.end - 1, whole.end}) == line;
        return {&test, place.between, endsHere && !jumps};
    }
    return place;
}

}  // namespace

CompiledWatch::CompiledWatch(const Outline& outline, const WatchSpec& watch) {
    const SourceFile* file = fileOfWatch(outline.shader(), watch);
    if (!file || watch.line > file->lineCount()) {
        flaw_ = file ? "there is no line " + std::to_string(watch.line)
                     : "the shader has no file `" + watch.file + "`";
        return;
    }
    const Line line{static_cast<std::uint32_t>(file - outline.shader().files.data()), watch.line};
    WatchedCopy copy = copyWithWatch(outline.shader(), placeOn(outline, line), watch.expression);
    flaw_ = std::move(copy.flaw);
    site_ = copy.site;
    if (copy.shader) shader_ = std::make_shared<GoodShader>(std::move(copy.shader));
}

std::vector<Pin> CompiledWatch::pinsFor(const Outline& outline,
                                        const std::vector<Pin>& pins) const {
    // Every call and loop keeps its place in the text, which is how a stored pin names it.
    std::vector<Pin> own;
    static_cast<void>(readPins(shader_->outline, textOfPins(outline, pins), own));
    return own;
}

ShownValue CompiledWatch::valueIn(const Occurrences& shown, const Inputs& inputs) const {
    ShownValue value = siteValue(shown, inputs, site_);
    if (const Expr& expr = *shader_->outline.site(site_).expr; expr.kind == ExprKind::Literal) {
        value.words = expr.constant;  // A literal leaves no event.
        value.ran = true;
    }
    return value;
}

const GoodPass& watchedPass(const GoodPasses& passes, const std::string& shown,
                            const WatchSpec& watch) {
    const GoodPass& pass = passes.named(shown);
    const Shader& shader = pass.shader();
    if (shader.pass || !shader.vertex) return pass;
    const SourceFile* file = fileOfWatch(shader, watch);
    // One file may hold both stages.
    const auto claimOf = [&](Stage stage) {
        const Program& program = shader.programOf(stage);
        const auto isThere = [&](const Function& each) {
            return each.body && &shader.files[each.span.file] == file;
        };
        const auto holdsLine = [&](const Function* each) {
            return isThere(*each) && file->lineOf(each->span.begin) <= watch.line &&
                   watch.line <= file->lineOf(each->span.end - 1);
        };
        return std::pair(std::ranges::any_of(program.reachable, holdsLine),
                         std::ranges::any_of(program.functions, isThere));
    };
    const Stage other = shader.shown == Stage::Vertex ? Stage::Fragment : Stage::Vertex;
    if (claimOf(shader.shown) >= claimOf(other)) return pass;
    return other == Stage::Vertex ? passes.named(kVertexPass) : passes.image();
}

void moveWatches(const Shader& before, const Shader& after, std::vector<WatchSpec>& watches,
                 WatchHistory& history) {
    if (watches.empty()) return;
    if (history.size() == kMostEditsRemembered) history.erase(history.begin());
    history.emplace_back(hashOfText(before), watches);
    const std::size_t hash = hashOfText(after);
    const auto seen = std::find_if(history.rbegin(), history.rend(), [&](const auto& each) {
        return each.first == hash &&
               std::ranges::equal(each.second, watches, {}, &WatchSpec::expression,
                                  &WatchSpec::expression);
    });
    if (seen != history.rend()) {
        watches = seen->second;
        return;
    }
    for (WatchSpec& watch : watches) {
        const SourceFile* from = fileOfWatch(before, watch);
        const SourceFile* to = fileOfWatch(after, watch);
        if (from && to && watch.line <= from->lineCount())
            watch.line = matchLines(*from, *to)[watch.line - 1];
    }
}

}  // namespace deferred
}  // namespace fragscope
