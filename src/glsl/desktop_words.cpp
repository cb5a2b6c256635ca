#include "glsl/desktop_words.h"

#include <algorithm>
#include <array>
#include <set>

#include "glsl/desktop_versions.h"
#include "glsl/hints.h"
#include "program/words.h"

namespace fragscope {
inline namespace deferred {
namespace {

struct UnrunFeature {
    std::string_view what;
    std::string_view advice;
    std::string_view words;  // One that ends in `*` is any word that starts so.
};

/// Any mention of these tells the stage.
constexpr auto kOtherStages = std::to_array<UnrunFeature>({
    {"a compute shader", "",
     "local_size_x local_size_x_id gl_GlobalInvocationID gl_LocalInvocation* gl_WorkGroup*"},
    {"a tessellation shader", "", "gl_Tess* gl_PatchVerticesIn gl_out"},
    {"a geometry shader", "",
     "EmitVertex EmitStreamVertex EndPrimitive gl_in gl_PositionIn gl_VerticesIn"},
    {"a ray tracing shader", "", "rayPayload* gl_LaunchID* hitAttribute*"},
});

/// Types and qualifiers. Each is an ordinary name in some version, so it counts only before a word.
constexpr auto kUnrunWords = std::to_array<UnrunFeature>({
    {"double precision", "write float and vec", "double dvec* dmat*"},
    {"types of 8, 16 or 64 bits", "",
     "int8_t uint8_t int16_t uint16_t int64_t uint64_t float16_t f16vec* i64vec* u64vec*"},
    {"images that are loaded from and stored to", "read a sampler2D with texelFetch",
     "image1D* image2D* image3D imageCube* imageBuffer iimage* uimage*"},
    {"storage buffers", "a uniform block or array can hold what is only read", "buffer"},
    {"atomic counters", "", "atomic_uint"},
    {"subroutines", "choose among the functions with an 'if' on a uniform", "subroutine"},
    {"one-dimensional textures", "use a sampler2D that is one texel high",
     "sampler1D* isampler1D* usampler1D*"},
    {"rectangle textures", "use a sampler2D, and divide the coordinates by its textureSize",
     "sampler2DRect* isampler2DRect usampler2DRect"},
    {"buffer textures", "read a sampler2D with texelFetch",
     "samplerBuffer isamplerBuffer usamplerBuffer"},
    {"multisampled textures", "read a sampler2D with texelFetch",
     "sampler2DMS* isampler2DMS* usampler2DMS*"},
    {"arrays of cube maps", "use a samplerCube",
     "samplerCubeArray* isamplerCubeArray usamplerCubeArray"},
    {"Vulkan's separate textures and samplers", "declare one sampler2D for the two",
     "sampler samplerShadow texture1D texture2D texture2DArray texture3D textureCube utexture2D"},
    {"Vulkan's subpass inputs", "read a sampler2D with texelFetch",
     "subpassInput* isubpassInput* usubpassInput*"},
    {"ray queries", "", "accelerationStructure* rayQuery*"},
});

bool isListed(std::string_view word, const UnrunFeature& feature) {
    return std::ranges::any_of(splitWords(feature.words), [&](std::string_view each) {
        return each.ends_with('*') ? word.starts_with(each.substr(0, each.size() - 1))
                                   : word == each;
    });
}

/// The first version in which it cannot be a name, where that is not as its kind in ES suggests.
constexpr auto kLateWords = std::to_array<std::pair<std::string_view, int>>({
    {"superp", 130},
    {"patch", 400},
    {"precise", 400},
    {"sample", 400},
    {"subroutine", 400},
    {"atomic_uint", 420},
    {"coherent", 420},
    {"readonly", 420},
    {"resource", 420},
    {"restrict", 420},
    {"writeonly", 420},
    {"buffer", 430},
    {"shared", 430},
});

bool isWordToken(const Token& token) {
    return token.kind == TokenKind::Name || token.kind >= TokenKind::Keyword;
}

class DesktopWords {
public:
    DesktopWords(std::span<Token> tokens, const LanguageRules& rules, FileSet& files)
        : tokens_(tokens),
          rules_(rules),
          lexicon_(files.lexicon),
          reporter_(files.reporter),
          warnings_(rules, files.reporter) {}

    void run() {
        if (refuseOtherStage() || refuseFeatures()) return reporter_.stop();
        int brackets = 0;
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            Token& token = tokens_[at];
            brackets += token.symbol == "("_s ? 1 : token.symbol == ")"_s ? -1 : 0;
            // `shared` and `packed` are also layouts.
            const bool isLayout =
                brackets > 0 && (spelling(at) == "shared" || spelling(at) == "packed");
            if (isWordToken(token) && !isLayout) token.kind = kindOf(at);
            warnOfNewerWord(at);
        }
    }

private:
    [[nodiscard]] const std::string& spelling(std::size_t at) const {
        return lexicon_.spelling(tokens_[at].symbol);
    }
    [[nodiscard]] bool isBeforeWord(std::size_t at) const {
        return at + 1 < tokens_.size() && isWordToken(tokens_[at + 1]);
    }

    /// Each spelling is looked up only once.
    const UnrunFeature* featureOf(std::size_t at, std::span<const UnrunFeature> features,
                                  std::vector<bool>& seen) const {
        const Symbol symbol = tokens_[at].symbol;
        if (seen[symbol]) return nullptr;
        seen[symbol] = true;
        const auto found = std::ranges::find_if(
            features, [&](const UnrunFeature& each) { return isListed(spelling(at), each); });
        return found == features.end() ? nullptr : &*found;
    }

    bool refuseOtherStage() {
        std::vector<bool> seen(lexicon_.size());
        const UnrunFeature* stage = nullptr;
        Span span;
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            // Tessellation has some of the words of a geometry shader, and comes before it.
            const UnrunFeature* found = featureOf(at, kOtherStages, seen);
            if (!found || (stage && stage <= found)) continue;
            stage = found;
            span = tokens_[at].span;
        }
        if (stage) cannotRun(reporter_, span, stage->what, "it runs vertex and fragment shaders");
        return stage != nullptr;
    }

    bool refuseFeatures() {
        std::vector<bool> seen(lexicon_.size());
        bool refused = false;
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            const Token& token = tokens_[at];
            const std::string& word = spelling(at);
            if (at > 0 && tokens_[at - 1].symbol == "struct"_s) seen[token.symbol] = true;
            const UnrunFeature* feature = nullptr;
            if (token.kind == TokenKind::Number && (word.ends_with("lf") || word.ends_with("LF"))) {
                feature = kUnrunWords.data();
            } else if (token.kind == TokenKind::Name &&
                       (isBeforeWord(at) || (word == "subroutine" && rules_.version >= 400) ||
                        (lexicon_.classify(token.symbol, false) == TokenKind::Reserved))) {
                feature = featureOf(at, kUnrunWords, seen);
            }
            if (!feature) continue;
            cannotRun(reporter_, token.span, feature->what, feature->advice);
            refused = true;
        }
        return refused;
    }

    TokenKind kindOf(std::size_t at) {
        const Token& token = tokens_[at];
        const Symbol symbol = token.symbol;
        if (names_.contains(symbol)) return TokenKind::Name;
        // The parser knows `layout(` in any version.
        if (symbol == "layout"_s && rules_.version < 140) return TokenKind::Name;
        const TokenKind old = lexicon_.classify(symbol, false);
        const TokenKind modern = lexicon_.classify(symbol, true);
        if (modern == TokenKind::Keyword || modern == TokenKind::TypeName) {
            // 1.20 may use 1.30's words, unless it declares them as names of its own.
            const bool isNew = old == TokenKind::Name || symbol == "flat"_s;
            if (rules_.version >= 130 || !isNew || at == 0 ||
                tokens_[at - 1].kind != TokenKind::TypeName) {
                return modern;
            }
            names_.insert(symbol);
            return TokenKind::Name;
        }

        const auto late =
            std::ranges::find(kLateWords, spelling(at), &decltype(kLateWords)::value_type::first);
        const bool isTaken = late != kLateWords.end()
                                 ? rules_.version >= late->second
                                 : modern == TokenKind::Reserved &&
                                       (old == TokenKind::Reserved || rules_.version >= 130);
        if (symbol == "noperspective"_s || symbol == "sample"_s || symbol == "precise"_s) {
            if (isBeforeWord(at)) return TokenKind::Keyword;
        }
        if (isTaken) {
            names_.insert(symbol);
            const std::string hint = foreignNameHint(spelling(at), Dialect::Desktop);
            reporter_.error(token.span, "'{}' is a reserved word{}",
                            {symbol, hint.empty() ? "; choose another name" : hint.c_str()});
        }
        return TokenKind::Name;
    }

    void warnOfNewerWord(std::size_t at) {
        const Token& token = tokens_[at];
        const Symbol symbol = token.symbol;
        if (symbol == "attribute"_s || symbol == "varying"_s)
            warnings_.ifRemoved(420, token.span, spelling(at));
        if (token.kind == TokenKind::Number &&
            spelling(at).find_first_of("xX") == std::string::npos) {
            const char last = static_cast<char>(spelling(at).back() | ' ');
            if (last == 'f' || last == 'u')
                warnings_.ifBefore(last == 'f' ? 120 : 130, token.span, "a number's suffix");
        }
        if (token.kind < TokenKind::Keyword) return;
        const Type* type = lexicon_.typeNamed(symbol);
        const bool isOf130 = type ? type->base == Base::Uint || type->sampler.texel != Base::Float
                                  : symbol == "flat"_s || symbol == "smooth"_s ||
                                        symbol == "noperspective"_s || symbol == "switch"_s;
        if (isOf130) warnings_.ifBefore(130, token.span, "'{}'", {symbol});
        if (symbol == "sample"_s || symbol == "precise"_s)
            warnings_.ifBefore(400, token.span, "'{}'", {symbol});
    }

    std::span<Token> tokens_;
    const LanguageRules& rules_;
    const Lexicon& lexicon_;
    Reporter& reporter_;
    VersionWarnings warnings_;
    std::set<std::uint32_t> names_;  // The symbols that are known to be used as names.
};

}  // namespace

[[gnu::noinline]] void readDesktopWords(std::span<Token> tokens, const LanguageRules& rules,
                                        FileSet& files) {
    DesktopWords(tokens, rules, files).run();
}

}  // namespace deferred
}  // namespace fragscope
