#include "front/annotation_reader.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "front/comments.h"
#include "front/name_guess.h"

namespace fragscope {
namespace {

using Words = std::span<const TextWord>;

bool isFloats(const Type& type, int rows) {
    return type.base == Base::Float && type.isBasic() && type.rows == rows && type.columns == 1;
}

bool readChoices(Words words, const Type& type, Annotation& result) {
    constexpr std::size_t kMaxChoices = 256;
    if (!type.isScalar() || words.empty() || words.size() > kMaxChoices) return false;
    result.choices.clear();
    for (const TextWord& word : words) result.choices.push_back(printable(word.text));
    return true;
}

bool readToggle(Words words, const Type& type, Annotation& result) {
    return result.toggle = words.empty() && (type.base == Base::Int || type.base == Base::Uint);
}

/// WGSL's checker has read it already, since it decides the type.
bool readLength(Words words, const Type& type, Annotation& /*result*/) {
    return words.size() == 1 && (type.isArray() || type.structure);
}

bool readRange(Words words, const Type& type, Annotation& result) {
    if (words.size() < 2 || words.size() > 3 || type.base < Base::Int || type.base > Base::Float) {
        return false;
    }
    const auto low = words[0].number();
    const auto high = words[1].number();
    const auto step = words.size() == 3 ? words[2].number() : 0.0;
    if (!low || !high || !step || *low >= *high || *step < 0) return false;
    result.range = {*low, *high, *step};
    return true;
}

bool readHexColor(std::string_view text, const Type& type, Annotation& result) {
    if (text.size() != 7 || text.find_first_not_of("0123456789abcdefABCDEF", 1) < text.size() ||
        !(isFloats(type, 3) || isFloats(type, 4))) {
        return false;
    }
    const unsigned long long bits = std::strtoull(std::string(text.substr(1)).c_str(), nullptr, 16);
    result.defaults.assign(type.rows, 1);
    for (int i = 0; i < 3; ++i)
        result.defaults[i] = static_cast<double>(bits >> (16 - 8 * i) & 255) / 255;
    return true;
}

bool readDefault(Words words, const Type& type, Annotation& result) {
    if (words.size() == 1 && words[0].text.starts_with('#')) {
        return readHexColor(words[0].text, type, result);
    }
    if (type.base == Base::Sampler) return false;
    std::vector<double> values;
    for (const TextWord& word : words) {
        std::optional<double> value = word.number();
        const auto choice = std::ranges::find(result.choices, word.text);
        if (!value && choice != result.choices.end()) value = choice - result.choices.begin();
        if (!value && (word.text == "true" || word.text == "false")) value = word.text == "true";
        if (!value) return false;
        if (type.base != Base::Float && type.base != Base::Struct &&
            numberOf(type.base, wordFromNumber(type.base, *value)) != *value) {
            return false;
        }
        values.push_back(*value);
    }
    if (values.size() == 1 && type.columns == 1)
        values.resize(type.scalarCount(), double{values[0]});
    if (values.size() != type.scalarCount()) return false;
    result.defaults = std::move(values);
    return true;
}

bool readColor(Words words, const Type& type, Annotation& result) {
    result.color = words.empty() && type.base == Base::Float && type.rows >= 3 && type.columns == 1;
    return result.color;
}

bool readHandle(Words words, const Type& type, Annotation& result) {
    if (!isFloats(type, 2) || words.empty() || words.size() > 2) return false;
    const auto space = std::ranges::find(kHandleSpaceNames, words[0].text);
    if (space == kHandleSpaceNames.end()) return false;
    result.handle = static_cast<HandleSpace>(space - kHandleSpaceNames.begin());
    if (words.size() == 2) result.handleLabel = printable(words[1].text);
    return true;
}

bool readView(Words words, const Type& type, Annotation& result) {
    return result.view = words.empty() && isFloats(type, 3);
}

bool readOrbit(Words words, const Type& type, Annotation& result) {
    return result.orbit = words.empty() && isFloats(type, 3);
}

bool readLabel(Words words, const Type& /*type*/, Annotation& result) {
    if (words.size() == 1) result.label = printable(words[0].text);
    return words.size() == 1;
}

constexpr auto kKeyNames =
    std::to_array<std::string_view>({"Space", "Left", "Right", "Up", "Down"});

bool readKeys(Words words, const Type& type, Annotation& result) {
    const std::size_t count = !result.choices.empty() ? result.choices.size()
                              : result.isSwitch(type) ? 1
                              : result.range          ? 2
                                                      : 0;
    const auto isKey = [](const TextWord& word) {
        const std::string_view key = word.text.substr(word.text.starts_with("Shift+") ? 6 : 0);
        if (key.size() != 1) return std::ranges::count(kKeyNames, key) > 0;
        return (key[0] >= 'A' && key[0] <= 'Z') || (key[0] >= '0' && key[0] <= '9');
    };
    if (!type.isScalar() || count == 0 || words.size() != count ||
        !std::ranges::all_of(words, isKey)) {
        return false;
    }
    result.keys.clear();
    for (const TextWord& word : words) result.keys.push_back(printable(word.text));
    return true;
}

bool readAnimation(Words words, const Type& type, Annotation& result) {
    if (!isFloats(type, 1) || !result.range || words.empty()) return false;
    Annotation::Animation animation;
    if (const auto rate = words[0].number()) {
        animation.rate = *rate;
    } else {
        animation.rateUniform = printable(words[0].text);
    }
    words = words.subspan(1);
    if (!words.empty() && (words[0].text == "loop" || words[0].text == "bounce")) {
        animation.bounce = words[0].text == "bounce";
        words = words.subspan(1);
    }
    if (words.size() == 2 && words[0].text == "while") {
        animation.whileUniform = printable(words[1].text);
    } else if (!words.empty()) {
        return false;
    }
    result.animation = std::move(animation);
    return true;
}

bool readSamplerTexture(Words words, const Type& type, Annotation& result) {
    return type.base == Base::Sampler && readTexture(words, result);
}

struct AnnotationRule {
    std::string_view name;
    bool (*read)(Words, const Type&, Annotation&);
    const char* usage;
};

/// Each may depend on those before it, in whatever order the author wrote them.
constexpr auto kAnnotationRules = std::to_array<AnnotationRule>({
    {"@choices", readChoices, "a name for each of 0, 1, 2…, on a scalar"},
    {"@toggle", readToggle, "nothing, on whole numbers"},
    {"@length", readLength, "a number of elements, on an array with no size"},
    {"@range", readRange, "LOW HIGH [STEP], with LOW below HIGH, on numbers"},
    {"@default", readDefault,
     "one value of the right kind for each scalar or, except on a matrix, one for all"},
    {"@color", readColor, "nothing, on a vec3 or a vec4"},
    {"@handle", readHandle, "pixel, uv, clip, centered or view, then any \"Label\", on a vec2"},
    {"@view", readView, "nothing, on a vec3"},
    {"@orbit", readOrbit, "nothing, on a vec3"},
    {"@label", readLabel, "one word, or \"several in quotes\""},
    {"@keys", readKeys,
     "a key (A, 1, Space, Left, Shift+A…) for each of its @choices, one for a bool or two for a "
     "@range"},
    {"@animate", readAnimation, "RATE [loop|bounce] [while NAME], on a float with a @range"},
    {"@texture", readSamplerTexture,
     "NAME [nearest|linear|mipmap] [repeat|clamp|mirror] [vflip|noflip] [srgb|half|float] [red], "
     "on a sampler"},
});

bool isAnnotation(const TextWord& word) {
    return !word.quoted && word.text.size() > 1 && word.text[0] == '@';
}

/// An empty word ends each comment.
std::vector<TextWord> commentWords(const Variable& variable, const SourceSet& files,
                                   Span more = {}) {
    std::vector<TextWord> words;
    if (variable.system != SystemValue::None) return words;
    splitWords(more, files, words);
    words.emplace_back();
    const NearbyComments nearby(variable.span, files);
    for (const auto comments : {nearby.above, nearby.beside}) {
        for (const Comment& comment : comments) {
            splitWords(comment.span, files, words);
            words.emplace_back();
        }
    }
    return words;
}

}  // namespace

bool hasAnnotations(const Variable& variable, const SourceSet& files) {
    return std::ranges::any_of(commentWords(variable, files), isAnnotation);
}

bool readTexture(Words words, Annotation& annotation) {
    const auto isOption = [](const TextWord& word) {
        return findTextureOption(word.text).has_value();
    };
    if (words.empty() || !std::ranges::all_of(words.subspan(1), isOption)) return false;
    annotation.texture = words[0].text;
    annotation.textureOptions.clear();
    for (const TextWord& word : words.subspan(1)) {
        annotation.textureOptions.push_back(printable(word.text));
    }
    return true;
}

Annotation readAnnotation(const Variable& variable, SourceSet& files, Span more) {
    Annotation result{.description = variable.comment};
    const std::vector<TextWord> words = commentWords(variable, files, more);
    // An annotation's words run to the next one, or to the end of its comment.
    const auto argumentsOf = [&](auto name) {
        return Words(name + 1, std::find_if(name + 1, words.end(), [](const TextWord& word) {
                         return isAnnotation(word) || word.span == Span{};
                     }));
    };
    for (const AnnotationRule& rule : kAnnotationRules) {
        for (auto word = words.begin(); word != words.end(); ++word) {
            if (word->quoted || word->text != rule.name) continue;
            if (rule.read(argumentsOf(word), variable.type, result)) continue;
            files.reporter.warning(word->span, "ignoring this {} on the {} '{}': it takes {}",
                                   {rule.name, variable.type, variable.name, rule.usage});
        }
    }
    for (const TextWord& word : words) {
        if (!isAnnotation(word) ||
            std::ranges::count(kAnnotationRules, word.text, &AnnotationRule::name) > 0) {
            continue;
        }
        Spelling guess(word.text);
        for (const AnnotationRule& rule : kAnnotationRules) guess.consider(rule.name);
        const std::string hint = guess.hint();
        // Above a file's first uniform there is often a credit, such as "by @someone".
        if (hint.empty() && word.span.begin < variable.span.begin) continue;
        files.reporter.warning(word.span, "there is no annotation '{}'{}", {word.text, hint});
    }
    return result;
}

void checkAnnotationReferences(std::span<Uniform> uniforms, Reporter& reporter) {
    const bool hasView =
        std::ranges::any_of(uniforms, [](const Uniform& other) { return other.annotation.view; });
    for (Uniform& uniform : uniforms) {
        Annotation& annotation = uniform.annotation;
        if (annotation.handle == HandleSpace::View && !hasView) {
            reporter.warning(uniform.variable->span, "'@handle view' needs a uniform with @view");
            annotation.handle = HandleSpace::Centered;
        }
        const auto refers = [&](const std::string& name, Base base) {
            if (name.empty()) return true;
            const auto named = std::ranges::find(uniforms, name, &Uniform::name);
            if (named != uniforms.end() && named->type.isScalar() &&
                (named->annotation.toggle ? Base::Bool : named->type.base) == base) {
                return true;
            }
            reporter.warning(uniform.variable->span,
                             "ignoring @animate: there is no uniform {} '{}'",
                             {Type::of(base), name});
            return false;
        };
        if (annotation.animation && !(refers(annotation.animation->rateUniform, Base::Float) &&
                                      refers(annotation.animation->whileUniform, Base::Bool))) {
            annotation.animation.reset();
        }
    }
}

}  // namespace fragscope
