#include "wgsl/imports.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "hosts/bevy.h"
#include "program/limits.h"

namespace fragscope::wgsl {
namespace {

constexpr const char* kWhatIsSupplied =
    "of Bevy's imports, only VertexOutput, globals and view are";

/// WESL's spelling of a shader def that is a number, as `#{NAME}` was. Empty for any other path.
std::string_view constantAt(std::string_view path) {
    for (const auto& [name, value] : bevyShaderDefs()) {
        if (path == "constants::" + std::string(name) && std::string_view(value) != "true")
            return value;
    }
    return {};
}

class ImportResolver {
public:
    ImportResolver(const std::vector<Token>& tokens, WgslFiles& files, syntax::Module& module)
        : tokens_(tokens), files_(files), reporter_(files.reporter), module_(module) {}

    std::vector<Token> run() {
        std::vector<Token> code = withoutImports();
        for (std::size_t at = 1; at < code.size(); ++at) {
            if (code[at].kind == TokenKind::Name && code[at - 1].text != "." &&
                code[at - 1].text != "@" && !(at > 1 && isPathSign(code, at - 2)))
                mentioned_.insert(code[at].text);
        }
        for (const auto& [name, import] : imports_) {
            if (const BevyItem* item = findBevyItem(import.path)) supply(*item, name);
        }
        code = withPathsJoined(code);
        for (const auto& [name, import] : imports_) {
            if (!findBevyItem(import.path)) settleOther(name, import);
        }
        if (!imports_.empty() || !items_.empty()) supplyAsBevy(*files_.supplied, asked_);
        return code;
    }

    [[nodiscard]] std::string declarations() const {
        std::string text;
        for (const auto& [item, name] : items_) {
            if (!item->members.empty())
                text.append("struct ").append(name).append(" {").append(item->members).append("}");
            for (const char letter : item->text) {
                text += letter == '$'   ? name
                        : letter == '%' ? nameOf(*item->type)
                                        : std::string_view(&letter, 1);
            }
            text += '\n';
        }
        return text;
    }

private:
    struct Import {
        std::string path;
        Span span;
        bool isPathsStart = false;
    };

    static bool isPathSign(const std::vector<Token>& tokens, std::size_t at) {
        return tokens[at].text == ":" && tokens[at + 1].text == ":";
    }
    [[nodiscard]] const Token& peek() const { return tokens_[next_]; }
    bool accept(std::string_view text) {
        const bool matches = peek().text == text;
        next_ += matches ? 1 : 0;
        return matches;
    }

    std::vector<Token> withoutImports() {
        std::vector<Token> code;
        for (int depth = 0; next_ < tokens_.size();) {
            const Token& token = tokens_[next_++];
            const bool startsImport = token.text == "import" && token.startsLine &&
                                      (peek().kind == TokenKind::Name || peek().text == "\"");
            if (!startsImport) {
                depth += token.text == "(" || token.text == "{" ? 1 : 0;
                depth -= token.text == ")" || token.text == "}" ? 1 : 0;
                code.push_back(token);
                continue;
            }
            if (!readList("", 0) || peek().text != ";")
                reporter_.error(token.span, "an import is written like #import a::b::{c, d as e}");
            while (peek().kind != TokenKind::End && !accept(";")) ++next_;
            if (depth > 0 && !reporter_.failed()) spliceMembers(token.span, code);
        }
        return code;
    }

    /// Before Bevy 0.11, an import inside a struct or a list of parameters brought members.
    void spliceMembers(Span span, std::vector<Token>& code) {
        const auto items = itemsOfBevyModule(imports_[latest_].path);
        if (items.empty() || items[0]->members.empty() || !asked_.empty()) return;
        constexpr std::string_view kMembers =
            "@location(0) world_position: vec4f, @location(1) world_normal: vec3f,"
            "@location(2) uv: vec2f,";
        for (Token token : lex(kMembers, span.file, reporter_).tokens) {
            token.span = span;
            if (token.kind != TokenKind::End) code.push_back(token);
        }
        asked_.push_back(items[0]);
    }

    bool readList(const std::string& prefix, int depth) {
        do {
            if (peek().text == "}" || peek().text == ";") break;
            if (depth == kMaxNesting || !readTree(prefix, depth)) return false;
        } while (accept(","));
        return true;
    }

    /// A name, or a file's path in quotes. Empty if there is neither.
    std::string_view readSegment() {
        const Span first = peek().span;
        if (peek().kind == TokenKind::Name) return tokens_[next_++].text;
        if (!accept("\"")) return {};
        while (peek().kind != TokenKind::End && peek().text != ";" && !accept("\"")) ++next_;
        const std::uint32_t end = tokens_[next_ - 1].span.end;
        return files_.lexedText(first.file).substr(first.begin, end - first.begin);
    }

    bool readTree(std::string path, int depth) {
        for (;;) {
            if (accept("{")) return readList(path, depth + 1) && accept("}");
            const Span span = peek().span;
            std::string_view name = readSegment();
            path += name;
            if (name.empty() || path.size() > kMaxNameLength) return false;
            if (isPathSign(tokens_, next_)) {
                next_ += 2;
            } else if (peek().kind == TokenKind::Name && peek().text != "as") {
                // Bevy 0.11 had a space between a module and its items.
                return readList(path + "::", depth + 1);
            } else {
                if (accept("as")) name = readSegment();
                imports_[latest_ = name] = {std::move(path), span};
                return true;
            }
            path += "::";
        }
    }

    [[nodiscard]] std::string_view nameOf(const BevyItem& item) const {
        const auto found = std::ranges::find(items_, &item, &Supplied::first);
        return found == items_.end() ? "" : found->second;
    }

    /// Declares it once, under `name` or else under one that the author does not use.
    std::string_view supply(const BevyItem& item, std::string_view name = {}, bool isAsked = true) {
        if (isAsked && std::ranges::count(asked_, &item) == 0) asked_.push_back(&item);
        if (item.type) supply(*item.type, importedNameOf(*item.type), false);
        if (!nameOf(item).empty()) return nameOf(item);
        std::string own(item.name);
        while (name.empty() && (mentioned_.contains(own) || imports_.contains(own)))
            own.insert(0, "bevy_");
        items_.emplace_back(&item, name.empty() ? files_.kept(std::move(own)) : name);
        mentioned_.insert(items_.back().second);
        return items_.back().second;
    }

    [[nodiscard]] std::string_view importedNameOf(const BevyItem& item) const {
        for (const auto& [name, import] : imports_) {
            if (findBevyItem(import.path) == &item) return name;
        }
        return {};
    }

    std::vector<Token> withPathsJoined(const std::vector<Token>& code) {
        std::vector<Token> joined;
        for (std::size_t at = 0; at < code.size(); ++at) {
            Token& name = joined.emplace_back(code[at]);
            const auto goesOn = [&] {
                return code[at].kind == TokenKind::Name && isPathSign(code, at + 1) &&
                       code[at + 3].kind == TokenKind::Name;
            };
            if (!goesOn()) continue;
            std::string path(name.text);
            if (const auto start = imports_.find(name.text); start != imports_.end()) {
                path = start->second.path;
                start->second.isPathsStart = true;
            }
            for (; goesOn(); at += 3) path.append("::").append(code[at + 3].text);
            name.span = join(name.span, code[at].span);
            if (const std::string_view number = constantAt(path); !number.empty()) {
                name.kind = TokenKind::Number;
                name.text = number;
                supplyAsBevy(*files_.supplied);
                continue;
            }
            const BevyItem* item = findBevyItem(path);
            name.text = item ? supply(*item) : code[at].text;
            if (!item) refuse(name.text, {path, name.span});
        }
        return joined;
    }

    void refuse(std::string_view name, const Import& import) {
        reporter_.error(import.span, "'{}' is not supplied here: {}; paste in its code",
                        {import.path, kWhatIsSupplied});
        module_.skipped.insert(name);
    }

    /// It is of a whole module, or of something that is not supplied.
    void settleOther(std::string_view name, const Import& import) {
        if (import.isPathsStart) return;
        const auto items = itemsOfBevyModule(import.path);
        for (const BevyItem* item : items) {
            if (item->members.empty() && mentioned_.contains(item->name) && !isDeclared(item->name))
                supply(*item, item->name);
        }
        if (!items.empty()) return;
        if (mentioned_.contains(name) && !isDeclared(name)) return refuse(name, import);
        reporter_.warning(import.span, "leaving out '{}': {} supplied here",
                          {import.path, kWhatIsSupplied});
    }

    /// Whether the text declares it outside any function.
    [[nodiscard]] bool isDeclared(std::string_view name) {
        if (declared_.empty()) {
            declared_.insert("");
            int depth = 0;
            for (std::size_t at = 0; at + 1 < tokens_.size(); ++at) {
                const std::string_view text = tokens_[at].text;
                depth += text == "{" || text == "(" ? 1 : text == "}" || text == ")" ? -1 : 0;
                if (depth == 0 && (text == ">" || text == "var" || text == "const" ||
                                   text == "fn" || text == "struct"))
                    declared_.insert(tokens_[at + 1].text);
            }
        }
        return declared_.contains(name);
    }

    using Supplied = std::pair<const BevyItem*, std::string_view>;

    const std::vector<Token>& tokens_;
    WgslFiles& files_;
    Reporter& reporter_;
    syntax::Module& module_;
    std::size_t next_ = 0;
    std::map<std::string_view, Import> imports_;  // By the name that each has here.
    std::string_view latest_;
    std::unordered_set<std::string_view> mentioned_;
    std::unordered_set<std::string_view> declared_;
    std::vector<Supplied> items_;
    std::vector<const BevyItem*> asked_;  // Those that the text names.
};

}  // namespace

std::string resolveImports(std::vector<Token>& tokens, WgslFiles& files, syntax::Module& module) {
    const auto startsOne = [](const Token& first, const Token& second) {
        return first.text == "import" || (first.text == ":" && second.text == ":");
    };
    if (std::ranges::adjacent_find(tokens, startsOne) == tokens.end()) return {};
    ImportResolver resolver(tokens, files, module);
    tokens = resolver.run();
    return resolver.declarations();
}

}  // namespace fragscope::wgsl
