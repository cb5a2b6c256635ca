#include "front/source_set.h"

#include <algorithm>

#include "program/limits.h"

namespace fragscope {

std::optional<std::uint32_t> SourceSet::open(const std::string& name, Span from) {
    const auto found = sources_.files.find(name);
    if (found != sources_.files.end()) return add(name, found->second, FileRole::Author);
    if (files.empty()) add(name, "", FileRole::Author);  // The error needs a file to point into.
    if (!reporter.stopped() && std::ranges::find(missingFiles, name) == missingFiles.end()) {
        missingFiles.push_back(name);
    }
    reporter.error(from, "cannot find the file '{}'", {name});
    return std::nullopt;
}

std::uint32_t SourceSet::add(const std::string& name, std::string_view text, FileRole role) {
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
    scan(index, reporter.stopped() ? "" : text);
    return index;
}

std::string_view SourceSet::textOf(Span span) const {
    return std::string_view(files[span.file].text()).substr(span.begin, span.end - span.begin);
}

void dropHiddenPlaces(Checked& checked) {
    const auto isHidden = [&](const auto& item) {
        return checked.files[item.span.file].role() == FileRole::Hidden;
    };
    const bool explained = std::ranges::any_of(checked.diagnostics, [&](const Diagnostic& item) {
        return item.severity == Severity::Error && !isHidden(item);
    });
    if (explained) std::erase_if(checked.diagnostics, isHidden);
    for (Diagnostic& diagnostic : checked.diagnostics) {
        std::erase_if(diagnostic.notes, isHidden);
        if (!isHidden(diagnostic)) continue;
        diagnostic.span = diagnostic.notes.empty() ? Span{} : diagnostic.notes[0].span;
    }
}

}  // namespace fragscope
