#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "glsl/lexer.h"

namespace fragscope {

class Amendment;

/// The files that one run of the front end has read, each lexed once, and what it has to say
/// about them. Every stage works on one of these.
class FileSet {
public:
    explicit FileSet(const Sources& sources)
        : reporter(lexicon, sources.terse), supply(sources.supply.get()), sources_(sources) {}

    /// A file of `Sources`, which the text at `from` asks for. Reports it if it is missing.
    std::optional<std::uint32_t> open(const std::string& name, Span from);
    [[gnu::abi_tag("deferred")]] std::optional<std::uint32_t> openLibrary(std::string_view name,
                                                                          Span from);
    std::uint32_t add(const std::string& name, std::string_view text, FileRole role);

    [[nodiscard]] const Sources& sources() const { return sources_; }
    [[nodiscard]] const LexedFile& lexed(std::uint32_t file) const { return lexed_[file]; }
    /// Valid until another file is added.
    [[nodiscard]] std::string_view textOf(Span span) const;
    [[nodiscard]] FileRole roleOf(Span span) const { return files[span.file].role(); }
    /// Of the host whose hidden text `span` lies in. Such a file's name is that, then any `/part`.
    [[nodiscard]] std::string_view hostName(Span span) const {
        const std::string_view name = files[span.file].name();
        return name.substr(0, name.find('/'));
    }
    [[nodiscard]] int lineOf(Span span) const { return files[span.file].lineOf(span.begin); }

    Lexicon lexicon;
    Reporter reporter;
    std::vector<SourceFile> files;
    std::vector<std::string> missingFiles;
    const Amendment* amendment = nullptr;
    const HostSupply* supply;  // As in `Sources`.

private:
    const Sources& sources_;
    std::deque<LexedFile> lexed_;
    std::unordered_map<std::string, std::uint32_t> indices_;  // By role and name.
    std::size_t authorBytes_ = 0;
};

}  // namespace fragscope
