#include "glsl/file_set.h"

#include <algorithm>

#include "glsl/library.h"
#include "glsl/supplied_code.h"
#include "hosts/script_literals.h"
#include "program/limits.h"

namespace fragscope {

std::optional<std::uint32_t> FileSet::open(const std::string& name, Span from) {
    const auto found = sources_.files.find(name);
    if (found != sources_.files.end()) return add(name, found->second, FileRole::Author);
    if (files.empty()) add(name, "", FileRole::Author);  // The error needs a file to point into.
    if (!reporter.stopped() && std::ranges::find(missingFiles, name) == missingFiles.end()) {
        missingFiles.push_back(name);
    }
    reporter.error(from, "cannot find the file '{}'", {name});
    return std::nullopt;
}

std::optional<std::uint32_t> FileSet::openLibrary(std::string_view name, Span from) {
    if (supply && supply->libraryFile && !name.ends_with(".glsl"))
        return openHostLibrary(name, from, *this);
    std::string names;
    for (const LibraryFile& file : libraryFiles()) {
        if (file.name == name) return add(std::string(name), file.text, FileRole::Library);
        names.append(names.empty() ? "" : ", ").append(file.name);
    }
    reporter.error(from, "the library has no '{}', only {}; put a file of your own in \"quotes\"",
                   {name, names});
    return std::nullopt;
}

std::uint32_t FileSet::add(const std::string& name, std::string_view text, FileRole role) {
    const auto [entry, added] = indices_.try_emplace(static_cast<char>(role) + name, files.size());
    const std::uint32_t index = entry->second;
    if (!added) return index;

    files.emplace_back(name, std::string(text), role);
    if (role == FileRole::Author) authorBytes_ += text.size();
    if (authorBytes_ > kMaxSourceBytes) {
        reporter.fatal({index}, "the source with its includes is larger than the limit of 1 MiB");
    } else if (isUtf16(text)) {
        reporter.fatal({index}, "this file is saved as UTF-16; save it as UTF-8");
    }
    const bool mayBeModule = supply && supply->hasBundler && role == FileRole::Author;
    const std::string bare = mayBeModule ? withoutModuleAround(text) : "";
    if (mayBeModule) text = bare;
    lexed_.push_back(lex(reporter.stopped() ? "" : text, index, lexicon, reporter));
    return index;
}

std::string_view FileSet::textOf(Span span) const {
    return std::string_view(files[span.file].text()).substr(span.begin, span.end - span.begin);
}

}  // namespace fragscope
