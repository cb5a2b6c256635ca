#include "authoring/name_links.h"

#include <algorithm>

#include "authoring/expanded_macros.h"
#include "authoring/wgsl_definitions.h"
#include "glsl/host_code.h"
#include "glsl/preprocessor.h"

namespace fragscope {
namespace {

/// Up to this many lines, a reader can see from the top what a shader does.
constexpr int kLinesOfAShortFile = 80;

/// A defined name, and all that defines it.
struct Defined {
    Span name;
    Span whole = name;
};

std::string_view nameUsedBy(const Expr& expr) {
    switch (expr.kind) {
        case ExprKind::Variable: return expr.variable->memberName();
        case ExprKind::Call: return expr.function->name;
        case ExprKind::Member: return expr.operands[0]->type.structure->members[expr.member].name;
        default: return {};
    }
}

/// A Program knows nothing of macros, nor where a struct was written. So this preprocesses the
/// shader again as far as the end of one line, and has both as they stand there.
class LineReader {
public:
    LineReader(const Shader& shader, std::uint32_t file, int line)
        : shader_(shader), sources_(sourcesOf(shader)), files_(sources_) {
        const SourceFile& source = shader.files[file];
        const std::uint32_t begin = source.lineStart(line);
        const std::size_t end = source.text().find('\n', begin);
        // Added in order, the files keep their numbers, and an `#include` finds them here.
        for (std::uint32_t i = 0; i < shader.files.size(); ++i) {
            const SourceFile& each = shader.files[i];
            files_.add(each.name(),
                       std::string_view(each.text()).substr(0, i == file ? end : SIZE_MAX),
                       each.role());
        }
        preprocess(file);
        const std::vector<Token>& tokens = files_.lexed(file).tokens;
        // A line that follows a backslash belongs to the directive above it.
        auto first = std::ranges::find_if(
            tokens, [&](const Token& each) { return each.span.begin >= begin; });
        while (first != tokens.begin() && first != tokens.end() && !first->startsLine) --first;
        if (first != tokens.end()) line_ = {first, tokens.end() - 1};
        begin_ = begin;
    }

    [[nodiscard]] std::vector<NameLink> links() {
        std::vector<NameLink> links;
        for (std::size_t i = 0; i < line_.size(); ++i) {
            const Token& token = line_[i];
            if (token.kind != TokenKind::Name || token.span.begin < begin_) continue;
            const std::optional<Defined> defined = definitionOf(i);
            if (!defined || defined->name == token.span) continue;
            const SourceFile& file = shader_.files[defined->name.file];
            if (file.role() == FileRole::Hidden) continue;
            links.push_back({files_.lexicon.spelling(token.symbol), token.span, defined->name,
                             file.lineOf(defined->whole.begin), file.lineOf(defined->whole.end)});
        }
        return links;
    }

private:
    void preprocess(std::uint32_t file) {
        const Program& fragment = *shader_.fragment;
        const bool isVertexStage = shader_.vertex && shader_.vertex->main->span.file == file;
        preprocessor_.emplace(files_, isVertexStage ? nullptr : fragment.host);
        const bool standsAlone = isVertexStage || sharedFileOf(shader_, fragment) == file;
        readStage(isVertexStage ? Stage::Vertex : Stage::Fragment,
                  standsAlone ? file : shader_.fragmentFile, *preprocessor_, files_, code_);
    }

    [[nodiscard]] std::optional<Defined> definitionOf(std::size_t index) {
        const Token& token = line_[index];
        const bool isMember = index > 0 && line_[index - 1].symbol == "."_s;
        const bool inMacro =
            line_.size() > 2 && line_[0].symbol == "#"_s && line_[1].symbol == "define"_s;
        if (inMacro && isMacroParameter(token.symbol)) return {};
        if (const Expr* use = useAt(token, isMember)) {
            if (use->kind == ExprKind::Variable) return definedVariable(*use->variable);
            if (use->kind == ExprKind::Call) return definedFunction(*use->function);
            return definedStruct(use->operands[0]->type.structure->name, token.symbol);
        }
        if (const Macro* macro = preprocessor_->macros().find(token.symbol);
            macro && !macro->predefined) {
            const Span name = macro->name.span;
            return Defined{name, macro->body.empty() ? name : join(name, macro->body.back().span)};
        }
        if (isMember) return {};
        const std::string& name = files_.lexicon.spelling(token.symbol);
        if (const std::optional<Defined> type = definedStruct(name, {})) return type;
        return inMacro ? soleDefinitionOf(name) : std::nullopt;
    }

    [[nodiscard]] bool isMacroParameter(Symbol symbol) const {
        if (line_.size() < 4 || line_[3].symbol != "("_s || line_[3].afterSpace) return false;
        for (const Token& token : line_.subspan(4)) {
            if (token.symbol == symbol) return true;
            if (token.symbol == ")"_s) break;
        }
        return false;
    }

    /// The innermost expression around a token that has the token's name.
    [[nodiscard]] const Expr* useAt(const Token& token, bool isMember) const {
        const std::string& name = files_.lexicon.spelling(token.symbol);
        const Expr* best = nullptr;
        for (const Program* program : {shader_.fragment.get(), shader_.vertex.get()}) {
            if (!program) continue;
            for (const Expr& expr : program->exprs) {
                if (!encloses(expr.span, token.span) || nameUsedBy(expr) != name) continue;
                const bool isOfBlock = expr.variable && expr.variable->name != name;
                if ((expr.kind == ExprKind::Member || isOfBlock) != isMember) continue;
                if (!best || encloses(best->span, expr.span)) best = &expr;
            }
        }
        return best;
    }

    [[nodiscard]] static std::optional<Defined> definedVariable(const Variable& variable) {
        if (variable.system != SystemValue::None) return {};
        return Defined{variable.span};
    }

    [[nodiscard]] static std::optional<Defined> definedFunction(const Function& function) {
        if (!function.body) return {};
        return Defined{function.nameSpan, function.span};
    }

    /// The latest struct or uniform block of this name, or else that member of it.
    [[nodiscard]] std::optional<Defined> definedStruct(const std::string& name,
                                                       std::optional<Symbol> member) {
        const Symbol symbol = files_.lexicon.intern(name);
        for (std::size_t i = code_.size(); i-- > 2;) {
            const Symbol keyword = code_[i - 2].symbol;
            if (code_[i].symbol != "{"_s || code_[i - 1].symbol != symbol ||
                (keyword != "struct"_s && keyword != "uniform"_s)) {
                continue;
            }
            Defined defined{code_[i - 1].span};
            for (; i < code_.size() && code_[i - 1].symbol != "}"_s; ++i) {
                defined.whole = join(defined.whole, code_[i].span);
                if (member && code_[i].symbol == *member) defined.name = code_[i].span;
            }
            return defined;
        }
        return {};
    }

    /// A macro's text means what it does where it is used, which is certain only of a name that
    /// the shader has once, at file scope.
    [[nodiscard]] std::optional<Defined> soleDefinitionOf(const std::string& name) const {
        std::vector<std::optional<Defined>> all;
        for (const Function& function : shader_.fragment->functions) {
            if (function.name == name) all.push_back(definedFunction(function));
        }
        for (const Variable& variable : shader_.fragment->variables) {
            if (variable.name == name)
                all.push_back(variable.function ? std::nullopt : definedVariable(variable));
        }
        return all.size() == 1 ? all[0] : std::nullopt;
    }

    const Shader& shader_;
    Sources sources_;
    FileSet files_;
    std::optional<Preprocessor> preprocessor_;
    std::vector<Token> code_;      // What the preprocessor gave.
    std::span<const Token> line_;  // As written.
    std::uint32_t begin_ = 0;
};

}  // namespace

std::vector<NameLink> nameLinksOn(const Shader& shader, std::uint32_t file, int line) {
    if (shader.language() == Language::Wgsl) return wgsl::linksOn(shader, file, line);
    return LineReader(shader, file, line).links();
}

std::optional<int> openingLineOf(const Shader& shader) {
    const Program& program = shader.program();
    const SourceFile& file = shader.files[0];
    if (!program.host && file.lineCount() <= kLinesOfAShortFile) return {};
    const Function* entry = program.host ? hostEntryOf(program) : program.main;
    if (program.language() == Language::Wgsl && program.end != kNoSite)
        entry = program.sites[program.end].function;
    if (!entry || entry->span.file != 0) return {};
    return file.lineOf(entry->span.begin);
}

}  // namespace fragscope
