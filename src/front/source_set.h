#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "front/reporter.h"
#include "program/shader.h"

namespace fragscope {

struct Comment {
    Span span;             // Without `//`, `/*` and `*/`.
    bool ownLine = false;  // No code comes before it on its line.
};

/// The files that one run of a front end has read, and what it has to say about them. Each language
/// adds its own way of splitting them into tokens.
class SourceSet {
public:
    SourceSet(const Sources& sources, Language language, const Spellings* spellings)
        : reporter(language, spellings, sources.heldBack),
          supply(sources.supply.get()),
          sources_(sources) {}
    virtual ~SourceSet() = default;

    /// A file of `Sources`, which the text at `from` asks for. Reports it if it is missing.
    std::optional<std::uint32_t> open(const std::string& name, Span from);
    std::uint32_t add(const std::string& name, std::string_view text, FileRole role);

    [[nodiscard]] const Sources& sources() const { return sources_; }
    [[nodiscard]] virtual std::span<const Comment> commentsOf(std::uint32_t file) const = 0;
    /// Valid until another file is added.
    [[nodiscard]] std::string_view textOf(Span span) const;
    [[nodiscard]] FileRole roleOf(Span span) const { return files[span.file].role(); }
    /// Of the host whose hidden text `span` lies in. Such a file's name is that, then any `/part`.
    [[nodiscard]] std::string_view hostName(Span span) const {
        const std::string_view name = files[span.file].name();
        return name.substr(0, name.find('/'));
    }
    [[nodiscard]] int lineOf(Span span) const { return files[span.file].lineOf(span.begin); }
    /// Of the declaration whose name is at `name`.
    [[nodiscard]] virtual int firstLineOf(Span name) const { return lineOf(name); }

    Reporter reporter;
    std::vector<SourceFile> files;
    std::vector<std::string> missingFiles;
    const HostSupply* supply;  // As in `Sources`.

private:
    /// Is called once for each file, as it is added. `text` is empty if the file was refused.
    virtual void scan(std::uint32_t file, std::string_view text) = 0;

    const Sources& sources_;
    std::unordered_map<std::string, std::uint32_t> indices_;  // By role and name.
    std::size_t authorBytes_ = 0;
};

/// Our own text fails only through a fault in the author's, and is never shown.
void dropHiddenPlaces(Checked& checked);

}  // namespace fragscope
