#include "authoring/stage_text.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "authoring/expanded_macros.h"
#include "languages/check.h"
#include "program/builtins.h"
#include "program/limits.h"
#include "program/pass.h"
#include "program/words.h"

namespace fragscope {
namespace {

/// Past this an include stays as it is, and the export fails its check: no file of guarded
/// includes within includes can swell it without end.
constexpr std::size_t kMaxPieces = 2 * kMaxSourceBytes;

}  // namespace

ShaderWords::ShaderWords(const Shader& source) : shader(source) {
    for (const SourceFile& file : shader.files) files.add(file.name(), file.text(), file.role());
    takenSpellings_ = files.lexicon.size();
    for (const Diagnostic& diagnostic : check(sourcesOf(shader)).diagnostics) {
        if (diagnostic.refusedByWebGl) refusedByWebGl.push_back(diagnostic.span);
    }
}

std::string ShaderWords::fresh(const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; files.lexicon.intern(name).index < takenSpellings_; ++number) {
        name = wanted + std::to_string(number);
    }
    return name;
}

std::string ShaderWords::freshen(std::string_view pattern) {
    const std::size_t first = std::min(pattern.find('$'), pattern.size());
    std::string text(pattern.substr(0, first));
    for (const std::string& word : splitWords(pattern.substr(first), "$")) {
        const std::string_view part = word;
        const auto length = static_cast<std::size_t>(
            std::ranges::find_if_not(part, [](unsigned char byte) { return std::isalnum(byte); }) -
            part.begin());
        text.append(fresh(std::string(part.substr(0, length)))).append(part.substr(length));
    }
    return text;
}

std::optional<std::uint32_t> ShaderWords::find(std::string_view name, FileRole role) const {
    for (std::uint32_t file = 0; file < shader.files.size(); ++file) {
        if (shader.files[file].name() == name && shader.files[file].role() == role) return file;
    }
    return std::nullopt;
}

StageText::StageText(ShaderWords& words, const Program& program, std::uint32_t file)
    : words_(words), program_(program) {
    const std::optional<std::string>& pass = words.shader.pass;
    if (pass && isMacroPass(*pass) && program.stage == Stage::Fragment)
        gap_ = "#define " + *pass + " 1\n";
    if (const auto shared = sharedFileOf(words.shader, program); shared && *shared != file) {
        addFile(*shared);
        pieces_.push_back({.gap = std::exchange(gap_, {}), .endsShared = true});
    }
    addFile(file);
    markMembers();
    dropUncalledLibraryFunctions();
    mendRefusedWords();
    // Fragscope computes everything in highp, and the export should draw what it drew.
    rename("mediump", "highp");
    rename("lowp", "highp");
    if (program.dialect == Dialect::Es100) {
        modernize();
    } else {
        flattenUniformBlocks();
    }
    statePrecisions();
}

void StageText::addFile(std::uint32_t file) {
    const SourceFile& source = words_.shader.files[file];
    const std::string_view whole = source.text();
    const std::span<const Token> tokens = words_.files.lexed(file).tokens;
    const std::size_t barredAt = barred_.size();
    barred_.push_back(file);
    if (source.role() == FileRole::Library) {
        barred_.push_back(file);
        gap_ += libraryCredit(source);
    }

    std::size_t copied = whole.size() - withoutByteOrderMark(whole).size();
    for (std::size_t first = 0, end = 1; end < tokens.size(); first = end++) {
        while (!tokens[end].startsLine) ++end;
        const std::span<const Token> line = tokens.subspan(first, end - first);
        const bool directive = line[0].symbol == "#"_s;
        gap_ += whole.substr(copied, line[0].span.begin - copied);
        copied = line[0].span.begin;
        if (directive && takeDirective(line)) {
            copied = line.back().span.end;
            if (whole.substr(copied).starts_with('\r')) ++copied;
            if (whole.substr(copied).starts_with('\n')) ++copied;
            continue;
        }
        for (const Token& token : line) {
            gap_ += whole.substr(copied, token.span.begin - copied);
            const std::string_view word = words_.files.textOf(token.span);
            pieces_.push_back({token.span, word, std::move(gap_), std::string(word), directive});
            gap_.clear();
            copied = token.span.end;
        }
    }
    gap_.append(whole.substr(copied)).append("\n");
    barred_.erase(barred_.begin() + static_cast<std::ptrdiff_t>(barredAt));
}

bool StageText::takeDirective(std::span<const Token> line) {
    if (line.size() < 3) return false;
    const Symbol name = line[1].symbol;
    const Span last = line.back().span;
    const auto fileNamed = [&](std::uint32_t begin, bool library) {
        const std::string_view path = words_.files.textOf({last.file, begin + 1, last.end - 1});
        if (library) return words_.find(path, FileRole::Library);
        return words_.find(resolvePath(words_.shader.files[last.file].name(), path),
                           FileRole::Author);
    };
    const bool quoted = line.back().kind == TokenKind::Quoted;
    if (name == "define"_s) macros_.emplace_back(words_.files.textOf(line[2].span));
    if (name == "include"_s && (quoted || line.size() > 4) && pieces_.size() < kMaxPieces) {
        // A file that the shader lacks was asked for in a branch that the preprocessor skipped.
        const auto file = fileNamed(line[2].span.begin, !quoted);
        if (file && std::ranges::count(barred_, *file) == 0) addFile(*file);
        return true;
    }
    if (name != "pragma"_s) return name == "version"_s || name == "extension"_s;
    if (line[2].symbol == "once"_s) barred_.push_back(last.file);
    return line[2].symbol == "once"_s || line[2].symbol == "fragscope"_s;
}

void StageText::markMembers() {
    bool inStruct = false;
    for (std::size_t i = 1; i + 1 < pieces_.size(); ++i) {
        const std::string_view before = pieces_[i - 1].word;
        inStruct = before == "struct" || (inStruct && before != "}");
        pieces_[i].isMember = before == "." || (inStruct && endsDeclarator(pieces_[i + 1].word));
    }
}

void StageText::dropUncalledLibraryFunctions() {
    const auto inLibrary = [&](Span span) {
        return words_.files.roleOf(span) == FileRole::Library;
    };
    // By name, since a macro or a skipped branch may call what the Program does not. Callers come
    // after their callees, so going backwards frees those that only dropped functions call.
    for (auto function = program_.functions.rbegin(); function != program_.functions.rend();
         ++function) {
        if (!function->body || !inLibrary(function->span)) continue;
        const Span span = function->span;
        const std::size_t first = pieceAt(span);
        std::size_t last = first;
        while (last < pieces_.size() && pieces_[last].span.end != span.end) ++last;
        bool called = last == pieces_.size();
        for (std::size_t i = last + 1; i < pieces_.size() && !called; ++i) {
            called = pieces_[i].text == function->name;
        }
        if (called) continue;
        // The comment just above it goes with it.
        std::string& gap = pieces_[first].gap;
        gap.resize(std::min(gap.size(), gap.rfind("\n\n")));
        remove(first, last);
    }
}

void StageText::modernize() {
    const auto avoidNewWords = [&](const std::string& name) {
        const auto overloads = overloadsOf(name);
        const bool newBuiltin = !overloads.empty() && (overloads[0].builtin().traits & kEs100) == 0;
        if (newBuiltin) rename(name, words_.fresh(name));
    };
    Lexicon& lexicon = words_.files.lexicon;
    for (const std::string& word : words()) {
        const Symbol symbol = lexicon.intern(word);
        if (lexicon.classify(symbol, false) == TokenKind::Name &&
            lexicon.classify(symbol, true) != TokenKind::Name) {
            renameWithMembers(word, words_.fresh(word));
        }
    }
    for (const StructType& type : program_.structs) avoidNewWords(type.name);
    for (const Variable& variable : program_.variables) avoidNewWords(variable.name);
    for (const Function& function : program_.functions) avoidNewWords(function.name);
    separateOverloadsOfBuiltins();
    for (const Builtin& builtin : allBuiltins()) {
        if (builtin.modernName.empty()) continue;
        rename(std::string(builtin.name), std::string(builtin.modernName));
    }
    rename("varying", program_.stage == Stage::Vertex ? "out" : "in");
    rename("attribute", "in");
    // These keep the preprocessor on the branches that it took before.
    rename("__VERSION__", "100");
    rename("GL_OES_standard_derivatives", "GL_ES");
    rename("GL_EXT_shader_texture_lod", "GL_ES");
    if (program_.color && !pieces_.empty()) {
        const std::string name = words_.fresh("fragColor");
        rename(program_.color->name, name);
        pieces_.insert(pieces_.begin(), {{}, "out", "", "out"});
        pieces_[1].gap.insert(0, " highp " + program_.color->type.name() + " " + name + ";\n");
    }
}

bool StageText::mentions(std::string_view word) const {
    return nextPiece(0, word) < pieces_.size();
}

std::set<std::string> StageText::words() const {
    std::set<std::string> words;
    for (const Piece& piece : pieces_) words.emplace(piece.word);
    return words;
}

void StageText::rename(const std::string& name, const std::string& to) {
    renamed_[name] = to;
    for (Piece& piece : pieces_) {
        if (piece.word == name && !piece.isMember && !piece.text.empty()) piece.text = to;
    }
}

void StageText::renameWithMembers(const std::string& name, const std::string& to) {
    renamed_[name] = renamedMembers_[name] = to;
    for (Piece& piece : pieces_) {
        if (piece.word == name && !piece.text.empty()) piece.text = to;
    }
}

std::string StageText::nameNow(const std::string& name) const {
    std::string now;
    for (const std::string& part : splitWords(name, ".")) {
        const auto& names = now.empty() ? renamed_ : renamedMembers_;
        const std::size_t wordEnd = std::min(part.find('['), part.size());
        const auto found = names.find(part.substr(0, wordEnd));
        if (!now.empty()) now += '.';
        now += found == names.end() ? part : found->second + part.substr(wordEnd);
    }
    return now;
}

void StageText::dropQualifiers(std::span<const std::string_view> qualifiers) {
    int depth = 0;  // Inside brackets, `in` and `out` belong to parameters.
    for (std::size_t i = 0; i + 2 < pieces_.size(); ++i) {
        const Piece& piece = pieces_[i];
        if (piece.inDirective || piece.text.empty()) continue;
        depth += static_cast<int>(piece.text == "(") - static_cast<int>(piece.text == ")");
        if (depth != 0) continue;
        if (piece.text == "layout") {
            remove(i, nextPiece(i, ")"));
        } else if (std::ranges::count(qualifiers, piece.text) > 0) {
            // `invariant gl_Position;` declares nothing.
            remove(i, piece.text == "invariant" && pieces_[i + 2].word == ";" ? i + 2 : i);
        }
    }
}

void StageText::dropDeclaration(const Variable& variable) {
    const std::size_t name = pieceAt(variable.span);
    if (name == pieces_.size()) return;
    std::size_t first = name;
    while (first > 0 && pieces_[first].word != "uniform") --first;
    remove(first, nextPiece(name, ";"));
}

bool StageText::initialize(const Variable& variable, const std::string& value) {
    const std::size_t name = pieceAt(variable.span);
    if (name == pieces_.size() || pieces_[name].word != variable.name) return false;
    pieces_[name].text += " = " + value;
    return true;
}

StageText::Range StageText::rangeOf(Span span) const {
    Range range{pieceAt(span), pieceAt(span)};
    while (range.last < pieces_.size() && pieces_[range.last].span.end < span.end) ++range.last;
    return range;
}

std::size_t StageText::pieceAt(Span span) const {
    return std::ranges::find_if(pieces_,
                                [&](const Piece& piece) {
                                    return piece.span.file == span.file &&
                                           piece.span.begin == span.begin && piece.span.end > 0;
                                }) -
           pieces_.begin();
}

std::size_t StageText::nextPiece(std::size_t from, std::string_view word) const {
    while (from < pieces_.size() && pieces_[from].word != word) ++from;
    return from;
}

/// Before the piece at `at`, whose gap it takes.
void StageText::insert(std::size_t at, std::string_view word) {
    Piece piece{{}, word, std::exchange(pieces_[at].gap, " "), std::string(word)};
    pieces_.insert(pieces_.begin() + static_cast<std::ptrdiff_t>(at), std::move(piece));
}

/// Returns the text that went. The gap before it stays.
std::string StageText::remove(std::size_t first, std::size_t last) {
    std::string removed;
    for (std::size_t i = first; i <= last && i < pieces_.size(); ++i) {
        if (i > first) removed += std::exchange(pieces_[i].gap, "");
        for (std::string* part : {&pieces_[i].before, &pieces_[i].text, &pieces_[i].after}) {
            removed += std::exchange(*part, "");
        }
    }
    if (last + 1 < pieces_.size() && pieces_[last + 1].gap == " ") pieces_[last + 1].gap.clear();
    return removed;
}

std::string StageText::text() const { return textOf(pieces_, gap_); }

std::string StageText::sharedText() const {
    const auto last = std::ranges::find(pieces_, true, &Piece::endsShared);
    return last == pieces_.end() ? "" : textOf({pieces_.begin(), last + 1}, "");
}

std::string StageText::textOf(std::span<const Piece> pieces, const std::string& end) {
    std::string whole;
    for (const Piece& piece : pieces) whole += piece.gap + piece.before + piece.text + piece.after;
    std::string text;
    for (const char byte : whole + end) {
        const bool spare =
            byte == '\r' || (byte == '\n' && (text.empty() || text.ends_with("\n\n")));
        if (!spare) text += byte;
    }
    return printable(text);
}

std::string StageText::textAbove(const std::string& code) const {
    const std::vector<std::string> used = splitWords(code, " \n()[]{}.,;=+-*/<>!?:");
    std::string whole = text();
    for (const std::string& macro : macros_) {
        if (std::ranges::count(used, nameNow(macro)) > 0)
            whole += "#undef " + nameNow(macro) + "\n";
    }
    return whole + code;
}

}  // namespace fragscope
