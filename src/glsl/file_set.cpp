#include "glsl/file_set.h"

#include "glsl/library.h"
#include "glsl/supplied_code.h"
#include "hosts/script_literals.h"

namespace fragscope {

std::optional<std::uint32_t> FileSet::openLibrary(const std::string& name, Span from) {
    if (!sources().heldBack) return openBuiltIn(name, from);
    const auto copy = sources().files.find('<' + name + '>');
    if (copy != sources().files.end()) return add(name, copy->second, FileRole::Library);
    reporter.error(from, "the library comes with the deferred part");
    return std::nullopt;
}

[[gnu::noinline]] std::optional<std::uint32_t> FileSet::openBuiltIn(std::string_view name,
                                                                    Span from) {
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

void FileSet::scan(std::uint32_t file, std::string_view text) {
    const bool mayBeModule = supply && supply->hasBundler && files[file].role() == FileRole::Author;
    const std::string bare = mayBeModule ? withoutModuleAround(text) : "";
    lexed_.push_back(lex(mayBeModule ? bare : text, file, lexicon, reporter));
}

}  // namespace fragscope
