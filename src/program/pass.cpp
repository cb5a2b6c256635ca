#include "program/pass.h"

#include <algorithm>

namespace fragscope {
namespace {

constexpr std::size_t kMostPassDigits = 3;
constexpr int kRanksOfOneKind = 1000;

/// Adds the file, unless it is there already.
std::uint32_t indexAmong(std::vector<SourceFile>& files, const SourceFile& file) {
    const auto found = std::ranges::find_if(files, [&](const SourceFile& each) {
        return each.name() == file.name() && each.role() == file.role();
    });
    const auto index = static_cast<std::uint32_t>(found - files.begin());
    if (found == files.end()) files.push_back(file);
    return index;
}

void addFindings(const Checked& pass, Checked& merged) {
    const auto move = [&](Span& span) {
        span.file = indexAmong(merged.files, pass.files[span.file]);
    };
    for (Diagnostic diagnostic : pass.diagnostics) {
        move(diagnostic.span);
        for (Diagnostic::Note& note : diagnostic.notes) move(note.span);
        const auto isSame = [&](const Diagnostic& each) {
            return each.span == diagnostic.span && each.message == diagnostic.message;
        };
        if (std::ranges::none_of(merged.diagnostics, isSame))
            merged.diagnostics.push_back(std::move(diagnostic));
    }
    for (const std::string& name : pass.missingFiles) {
        if (std::ranges::count(merged.missingFiles, name) == 0) merged.missingFiles.push_back(name);
    }
    if (!pass.shader) merged.shader.reset();
}

}  // namespace

std::optional<int> numberAfter(std::string_view prefix, std::string_view name) {
    if (!name.starts_with(prefix)) return {};
    name.remove_prefix(prefix.size());
    if (name.empty() || name.size() > kMostPassDigits) return {};
    int number = 0;
    for (const char digit : name) {
        if (digit < '0' || digit > '9') return {};
        number = 10 * number + (digit - '0');
    }
    return number;
}

std::optional<int> rankOfPass(std::string_view name) {
    const auto* tab = std::ranges::find(kTabPasses, name);
    if (tab != kTabPasses.end()) return static_cast<int>(tab - kTabPasses.begin());
    int first = 0;
    for (const MacroPassKind& kind : kMacroPassKinds) {
        first += kRanksOfOneKind;
        if (const std::optional<int> number = numberAfter(kind.macro, name)) return first + *number;
    }
    if (name == kBackbufferPass) return first + kRanksOfOneKind;
    return {};
}

bool isMacroPass(std::string_view name) { return rankOfPass(name) >= kRanksOfOneKind; }

bool isLiveImage(std::string_view name) { return name == kKeyboardImage || rankOfPass(name); }

Type samplerTypeFor(std::string_view liveImage) {
    Type type = Type::of(Base::Sampler);
    if (liveImage == kCubePass) type.sampler.shape = SamplerShape::Cube;
    return type;
}

std::string samplerKey(const Shader& shader, const std::string& sampler) {
    return shader.pass && !isMacroPass(*shader.pass) ? *shader.pass + ":" + sampler : sampler;
}

Checked mergePasses(const CheckedPasses& passes, std::size_t first) {
    Checked merged = passes[first].checked;
    for (std::size_t i = 0; i < passes.size(); ++i) {
        if (i != first) addFindings(passes[i].checked, merged);
    }
    return merged;
}

}  // namespace fragscope
