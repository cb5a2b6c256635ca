#include "diagram/statement.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "program/words.h"

namespace fragscope {
namespace {

constexpr std::string_view kBlanks = " \t\r";
constexpr std::array<std::string_view, 6> kKeywords{"as", "if", "dashed", "from", "to", "at"};

bool isNameCharacter(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(kBlanks)));
    return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

/// Cuts a statement's text, after its word, into formulas, a label and clauses.
class StatementReader {
public:
    explicit StatementReader(Statement& statement) : statement_(statement) {}

    void read(std::string_view rest) {
        // These two words take no formula, so a keyword may come straight after them.
        expectsFormula_ = statement_.word != "axes" && statement_.word != "up";
        while (!rest.empty() && !statement_.flaw) rest.remove_prefix(take(rest));
        if (depth_ != 0) statement_.refuse("its brackets do not match");
        endPiece();
    }

private:
    /// Returns how many bytes it took.
    std::size_t take(std::string_view rest) {
        if (rest[0] == '"') return takeLabel(rest);
        if (rest.starts_with("“")) statement_.refuse("put its text in straight quotes");
        const std::string_view name = rest.substr(0, nameLength(rest));
        if (depth_ == 0 && std::ranges::count(kKeywords, name) > 0 && endsInValue()) {
            endPiece();
            keyword_ = name;
            expectsFormula_ = name != "dashed";
            if (!statement_.clauses.emplace(keyword_, "").second)
                statement_.refuse("it has `" + keyword_ + "` twice");
        } else if (!name.empty()) {
            piece_ += name;
        } else if (rest[0] == ',' && depth_ == 0 && keyword_.empty()) {
            endPiece();
            expectsFormula_ = true;
        } else {
            depth_ += static_cast<int>(rest[0] == '(' || rest[0] == '[');
            depth_ -= static_cast<int>(rest[0] == ')' || rest[0] == ']');
            if (depth_ < 0) statement_.refuse("its brackets do not match");
            piece_ += rest[0];
        }
        return std::max<std::size_t>(name.size(), 1);
    }

    std::size_t takeLabel(std::string_view rest) {
        const std::size_t end = rest.find('"', 1);
        if (end == std::string_view::npos) statement_.refuse("its text has no closing quote");
        if (statement_.label) statement_.refuse("it has two texts");
        // A comma may stand before the text.
        if (keyword_.empty() && !statement_.formulas.empty()) expectsFormula_ = false;
        endPiece();
        expectsFormula_ = false;
        statement_.label = rest.substr(1, end - 1);
        return std::min(end, rest.size() - 1) + 1;
    }

    /// A keyword counts only where no formula could go on with it, so variables may have its name.
    [[nodiscard]] bool endsInValue() const {
        const std::string_view text = trimmed(piece_);
        if (text.empty()) return !expectsFormula_;
        const char last = text.back();
        if (last == '.') return piece_.back() != '.';
        return isNameCharacter(last) || last == ')' || last == ']';
    }

    void endPiece() {
        const std::string text(trimmed(std::exchange(piece_, "")));
        if (text.empty()) {
            if (expectsFormula_ && !keyword_.empty())
                statement_.refuse("something must follow `" + keyword_ + "`");
        } else if (keyword_.empty() && !statement_.label) {
            statement_.formulas.push_back(text);
        } else if (expectsFormula_ && !keyword_.empty()) {
            statement_.clauses[keyword_] = text;
        } else {
            statement_.refuse("`" + text + "` is out of place");
        }
    }

    Statement& statement_;
    std::string keyword_;  // Of the clause being read.
    std::string piece_;
    int depth_ = 0;
    bool expectsFormula_ = true;
};

Statement readStatement(int line, std::string_view text) {
    Statement statement{line, printable(text.substr(0, kMaxStatementBytes))};
    if (text.size() > kMaxStatementBytes) statement.refuse("it is over 1,000 bytes long");
    statement.word = statement.text.substr(0, nameLength(statement.text));
    StatementReader(statement).read(std::string_view(statement.text).substr(statement.word.size()));
    return statement;
}

}  // namespace

const std::string* Statement::clause(const std::string& keyword) const {
    const auto found = clauses.find(keyword);
    return found == clauses.end() ? nullptr : &found->second;
}

void Statement::refuse(std::string message) {
    if (!flaw) flaw = std::move(message);
}

void Statement::allowOnly(std::string_view keywords) {
    const std::vector<std::string> allowed = splitWords(keywords);
    for (const auto& [keyword, rest] : clauses) {
        if (std::ranges::count(allowed, keyword) == 0)
            refuse("`" + word + "` takes no `" + keyword + "`");
    }
}

std::vector<Statement> readStatements(std::string_view text) {
    std::vector<Statement> statements;
    int line = 0;
    bool quoted = false;
    for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
        const char c = at < text.size() ? text[at] : '\n';
        quoted = c != '\n' && quoted != (c == '"');
        if (c != '\n' && (c != ';' || quoted)) continue;
        const std::string_view piece = trimmed(text.substr(start, at - start));
        if (!piece.empty()) statements.push_back(readStatement(line, piece));
        if (statements.size() > kMaxStatements) {
            statements.back().flaw = "there may be 64 statements at most";
            break;
        }
        start = at + 1;
        line += static_cast<int>(c == '\n');
    }
    return statements;
}

std::size_t nameLength(std::string_view text) {
    if (text.empty() || std::isdigit(static_cast<unsigned char>(text[0])) != 0) return 0;
    return std::ranges::find_if_not(text, isNameCharacter) - text.begin();
}

}  // namespace fragscope
