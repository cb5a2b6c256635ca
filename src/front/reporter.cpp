#include "front/reporter.h"

#include <algorithm>
#include <utility>

#include "program/limits.h"

namespace fragscope {

std::string Detail::text(const Spellings* spellings, Language language) const {
    switch (kind_) {
        case Kind::Literal: return static_cast<const char*>(pointer_);
        case Kind::String: return *static_cast<const std::string*>(pointer_);
        case Kind::View: return std::string(*static_cast<const std::string_view*>(pointer_));
        case Kind::Type: return static_cast<const Type*>(pointer_)->name(language);
        case Kind::Symbol: return *(*spellings)[number_];
        case Kind::Number: break;
    }
    std::string digits = std::to_string(number_);
    if (digits.size() <= 4) return digits;
    for (auto end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

std::string Reporter::format(const char* pattern, Details details) const {
    constexpr std::size_t kLongestDetail = 300;
    std::string message;
    std::string_view rest = pattern;
    for (const Detail& detail : details) {
        const std::size_t hole = rest.find("{}");
        if (hole == rest.npos) break;
        const std::string text = detail.text(spellings_, language_);
        message.append(rest.substr(0, hole)).append(text, 0, kLongestDetail);
        if (text.size() > kLongestDetail) message += "...";
        rest.remove_prefix(hole + 2);
    }
    return printable(message += rest);
}

void Reporter::add(Severity severity, Span span, const char* pattern, Details details) {
    latest_ = nullptr;
    const bool isError = severity == Severity::Error;
    if (stopped_ || (!isError && otherCount_ == kMaxErrors)) return;
    auto place = diagnostics_.begin();
    for (; place != diagnostics_.end(); ++place) {
        if (place->span.file != span.file) continue;
        if (place->span.begin > span.begin) break;
        const bool repeats = isError ? place->span.begin == span.begin
                                     : place->span == span && severity == Severity::Warning;
        if (!repeats || place->severity != severity) continue;
        // One use of a macro can hold any number of errors, and each costs a search for a hint.
        if (isError && ++repeatCount_ == 4 * kMaxErrors) stopped_ = true;
        return;
    }
    latest_ = &*diagnostics_.insert(place, {severity, span, format(pattern, details)});
    if (++(isError ? errorCount_ : otherCount_) == kMaxErrors && isError) {
        note(span, "stopping after {} errors", {kMaxErrors});
        stopped_ = true;
    }
}

std::nullptr_t Reporter::error(Span span, const char* pattern, Details details) {
    add(Severity::Error, span, pattern, details);
    return nullptr;
}

void Reporter::fatal(Span span, const char* pattern, Details details) {
    error(span, pattern, details);
    stopped_ = true;
}

void Reporter::tooDeep(Span span, const char* what) {
    fatal(span, "{} nest deeper than the nesting limit of {}", {what, kMaxNesting});
}

void Reporter::needsEs300(Span span, const char* pattern, Details details) {
    error(span, "{} needs GLSL ES 3.00; write '#version 300 es' on the first line",
          {format(pattern, details)});
}

void Reporter::warning(Span span, const char* pattern, Details details) {
    add(Severity::Warning, span, pattern, details);
}

void Reporter::unportable(Span span, const char* what) {
    refusedByWebGl(span, "this runs here, but WebGL itself refuses {}", {what});
}

void Reporter::refusedByWebGl(Span span, const char* pattern, Details details) {
    if (!mindsWebGl_) return;
    // Exports depend on these, so no number of other warnings may crowd out the first.
    if (!std::exchange(sawUnportable_, true)) otherCount_ = 0;
    warning(span, pattern, details);
    if (latest_) latest_->refusedByWebGl = true;
}

void Reporter::samplerNotice(const std::string& sampler, const std::string& image, Span span,
                             const char* pattern, Details details) {
    add(Severity::Note, span, pattern, details);
    if (!latest_) return;
    latest_->sampler = sampler;
    latest_->image = image;
}

void Reporter::note(Span span, const char* pattern, Details details) {
    if (latest_) latest_->notes.push_back({span, format(pattern, details)});
}

}  // namespace fragscope
