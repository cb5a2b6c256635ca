#include "wgsl/sampler_ways.h"

#include <algorithm>

#include "front/comments.h"
#include "program/annotation.h"
#include "program/wgsl_textures.h"

namespace fragscope::wgsl {
namespace {

/// Each texture takes one of the GPU's units for each way, of which WebGL2 has 16.
constexpr std::size_t kMostWays = 4;

constexpr Word kUsualTest = kPassesLess | kPassesEqual;
constexpr std::pair<std::string_view, Word> kDepthTests[] = {
    {"never", 0},
    {"less", kPassesLess},
    {"equal", kPassesEqual},
    {"less-equal", kUsualTest},
    {"greater", kPassesGreater},
    {"not-equal", kPassesLess | kPassesGreater},
    {"greater-equal", kPassesGreater | kPassesEqual},
    {"always", kUsualTest | kPassesGreater},
};

/// Adds its filter and wraps to `options`, and gives its bits for comparisons.
Word readSamplerWords(std::span<const TextWord> words, std::vector<std::string>& options,
                      Reporter& reporter) {
    Word test = kUsualTest;
    for (const TextWord& word : words) {
        const std::optional<TextureOption> option = findTextureOption(word.text);
        const auto* named =
            std::ranges::find(kDepthTests, word.text, &std::pair<std::string_view, Word>::first);
        if (option && option->kind <= TextureOption::Kind::Wrap) {
            options.emplace_back(word.text);
        } else if (named != std::end(kDepthTests)) {
            test = named->second;
        } else {
            reporter.warning(word.span,
                             "ignoring '{}': @sampler takes [nearest|linear|mipmap] "
                             "[repeat|clamp|mirror], and a test such as less-equal",
                             {word.text});
        }
    }
    return std::ranges::count(options, "nearest") > 0 ? test | kComparesNearest : test;
}

}  // namespace

SamplerWays::SamplerWays(const syntax::Module& module, SourceSet& files, Program& program) {
    std::vector<std::vector<std::string>>& ways = program.samplers;
    ways.resize(1);
    bool hasPlain = false;
    for (const syntax::Declaration* declaration : module.topLevel) {
        const syntax::Variable* variable = declaration->variable;
        if (!variable || !variable->templates.empty() || !variable->type ||
            variable->kind != syntax::VariableKind::Var ||
            variable->type->word.text.starts_with("texture_"))
            continue;
        const auto words = annotationWords("@sampler", variable->name.span, files);
        std::vector<std::string> options;
        const Word bits = readSamplerWords(std::span(words).subspan(words.empty() ? 0 : 1), options,
                                           files.reporter);
        hasPlain |= options.empty();
        const auto place = static_cast<Word>(std::ranges::find(ways, options) - ways.begin());
        if (place == kMostWays + 1) {
            files.reporter.error(words[0].span, "this is past the limit of {} kinds of @sampler",
                                 {kMostWays});
            return;
        }
        if (place == ways.size()) ways.push_back(std::move(options));
        values_[variable] = bits | place;
    }
    if (ways.size() != 2 || hasPlain) return;
    ways.erase(ways.begin());
    for (auto& entry : values_) entry.second &= ~Word{kSamplerPlace};
}

Word SamplerWays::valueOf(const syntax::Variable& sampler, bool compares) const {
    const auto found = values_.find(&sampler);
    const Word value = found == values_.end() ? kUsualTest : found->second;
    return compares ? value : value & kSamplerPlace;
}

}  // namespace fragscope::wgsl
