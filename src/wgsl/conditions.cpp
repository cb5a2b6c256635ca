#include "wgsl/conditions.h"

#include <algorithm>

#include "hosts/bevy.h"
#include "program/words.h"
#include "wgsl/wgsl_files.h"

namespace fragscope::wgsl {
namespace {

class DirectiveReader {
public:
    DirectiveReader(WgslFiles& files, std::uint32_t file, ShaderDefs& defs)
        : files_(files), reporter_(files.reporter), file_(file), defs_(defs) {}

    std::vector<Token> run() {
        const LexedText& lexed = files_.lexed(file_);
        auto directive = lexed.directives.begin();
        for (std::span<const Token> rest = lexed.tokens; !rest.empty();) {
            const bool isEnd = rest[0].kind == TokenKind::End;
            while (directive != lexed.directives.end() &&
                   (isEnd || directive->begin < rest[0].span.begin))
                obey(*directive++);
            rest = rest.subspan(isEnd || isKept() ? keep(rest) : 1);
        }
        if (!open_.empty()) reporter_.error(open_.back().line, "this has no #endif");
        if (applyIfAttributes(kept_, defs_, reporter_) || isBevys_) supplyAsBevy(*files_.supplied);
        return std::move(kept_);
    }

private:
    struct Group {
        Span line;
        bool isKept = false;
        bool isSettled = false;  // No later branch of it is to be kept.
    };
    using Tokens = std::span<const Token>;

    [[nodiscard]] bool isKept() const { return open_.empty() || open_.back().isKept; }

    /// Returns how many tokens it took: one, or those of `#NAME` or `#{NAME}`.
    std::size_t keep(Tokens rest) {
        const bool isBraced = rest.size() > 4 && rest[1].text == "{" && rest[3].text == "}";
        const std::size_t count = isBraced ? 4 : 2;
        kept_.push_back(rest[0]);
        if (rest[0].text != "#" || rest[count / 2].kind != TokenKind::Name) return 1;
        const std::string_view name = rest[count / 2].text;
        Token& value = kept_.back();
        value.span = join(value.span, rest[count - 1].span);
        value.text = valueOf(name, value.span);
        value.kind =
            value.text == "true" || value.text == "false" ? TokenKind::Name : TokenKind::Number;
        isBevys_ = true;
        return count;
    }

    std::string_view valueOf(std::string_view name, Span span) {
        if (const auto found = defs_.find(name); found != defs_.end()) return found->second;
        reporter_.error(span, "the shader def '{}' has no value here; add a line '#define {} 1'",
                        {name, name});
        return "1";
    }

    void obey(Span line) {
        if (const std::optional<Span> pragma = files_.pragmaIn(line)) {
            if (isKept()) files_.pragmaLines.push_back(*pragma);
            return;
        }
        const std::vector<Token> all = tokensOfDirective(files_.lexedText(file_), line);
        const Tokens words = Tokens(all).first(all.size() - 1);
        const std::string_view name = all[0].text;
        if (name == "ifdef" || name == "ifndef" || name == "if") {
            open_.push_back({line, false, !isKept()});
            enterBranch(words, line);
        } else if (name == "else" || name == "endif") {
            if (open_.empty()) {
                reporter_.error(line, "there is no #ifdef or #if before this");
            } else if (name == "else") {
                enterBranch(words.subspan(1), line);
            } else {
                open_.pop_back();
            }
        } else if (name == "include") {
            if (isKept()) files_.include({file_, all[0].span.end, line.end});
            return;
        } else if (isKept() && !obeyOther(words, line)) {
            reporter_.error(line, name == "define"
                                      ? "WGSL has no macros; write 'const NAME = VALUE;' instead"
                                      : "WGSL has no such directive, and nor has Bevy");
            return;
        }
        isBevys_ = true;
    }

    bool obeyOther(Tokens words, Span line) {
        if (words.empty()) return false;
        if (words[0].text == "import") {
            kept_.insert(kept_.end(), words.begin(), words.end());
            kept_.push_back({TokenKind::Punctuation, ";", {file_, line.end, line.end}});
            return true;
        }
        if (words[0].text != "define") return words[0].text == "define_import_path";
        if (words.size() < 2 || words.size() > 3 || words[1].kind != TokenKind::Name) return false;
        const std::string_view value = words.size() == 2 ? "true" : words[2].text;
        if (!wholeOf(value)) return false;
        defs_[words[1].text] = value;
        return true;
    }

    static std::optional<double> wholeOf(std::string_view text) {
        if (text.ends_with('u')) text.remove_suffix(1);
        return text.find('.') == text.npos ? numberOfWord(std::string(text)) : std::nullopt;
    }

    void enterBranch(Tokens test, Span line) {
        Group& group = open_.back();
        group.isKept = !group.isSettled && (test.empty() || holds(test, line));
        group.isSettled |= group.isKept;
    }

    bool holds(Tokens test, Span line) {
        if (test.size() >= 2 && (test[0].text == "ifdef" || test[0].text == "ifndef"))
            return defs_.contains(test[1].text) == (test[0].text == "ifdef");
        constexpr std::string_view kComparisons[] = {"<", "==", "<=", ">", "!=", ">="};
        const bool isWhole = test.size() == 4 && test[0].text == "if" && wholeOf(test[3].text);
        const auto* op = std::ranges::find(kComparisons, isWhole ? test[2].text : "");
        if (op == std::end(kComparisons)) {
            reporter_.error(line, "a test is written like '#ifdef NAME' or '#if NAME == 1'");
            return false;
        }
        const double left = *wholeOf(valueOf(test[1].text, test[1].span));
        const double right = *wholeOf(test[3].text);
        // The comparisons are in the order of the sets of outcomes that pass them.
        return ((op - kComparisons + 1) & (left < right ? 1 : left == right ? 2 : 4)) != 0;
    }

    WgslFiles& files_;
    Reporter& reporter_;
    std::uint32_t file_;
    ShaderDefs& defs_;
    std::vector<Group> open_;
    std::vector<Token> kept_;
    bool isBevys_ = false;
};

}  // namespace

Conditions::Conditions() {
    for (const HostMacro& def : bevyShaderDefs()) defs_[def.name] = def.value;
}

std::vector<Token> Conditions::keptTokens(WgslFiles& files, std::uint32_t file) {
    return DirectiveReader(files, file, defs_).run();
}

}  // namespace fragscope::wgsl
