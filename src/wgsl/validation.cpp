#include "wgsl/validation.h"

#include <algorithm>

#include "front/name_guess.h"

namespace fragscope::wgsl {
namespace {

constexpr std::string_view kExtensions[] = {"f16", "dual_source_blending"};
constexpr std::string_view kExtensionsPastWebGl[] = {
    "buffer_view", "clip_distances", "primitive_index", "subgroups", "subgroup_size_control"};
constexpr std::string_view kLanguageFeatures[] = {
    "fragment_depth",
    "immediate_address_space",
    "linear_indexing",
    "packed_4x8_integer_dot_product",
    "pointer_composite_access",
    "readonly_and_readwrite_storage_textures",
    "subgroup_id",
    "subgroup_uniformity",
    "swizzle_assignment",
    "texture_and_sampler_let",
    "texture_formats_tier1",
    "uniform_buffer_standard_layout",
    "unrestricted_pointer_parameters",
};

void refuseUnknown(std::span<const syntax::Word> names, std::span<const std::string_view> known,
                   const char* what, Reporter& reporter) {
    for (const syntax::Word& name : names) {
        if (std::ranges::count(known, name.text) > 0) continue;
        if (std::ranges::count(kExtensionsPastWebGl, name.text) > 0) {
            reporter.error(name.span, "Fragscope draws with WebGL2, which has nothing like '{}'",
                           {name.text});
            continue;
        }
        Spelling guess(name.text);
        for (const std::string_view each : known) guess.consider(each);
        reporter.error(name.span, "there is no {} '{}'{}", {what, name.text, guess.hint()});
    }
}

/// What a name between `<` and `>`, or before them, needs that WebGL2 lacks. Null if nothing.
const char* needOf(const syntax::Word& head, std::span<const syntax::Expr* const> templates) {
    if (head.text == "atomic" && templates.size() == 1) return "an atomic";
    const bool isTexture = head.text.starts_with("texture_storage_");
    if (head.text != "var" && head.text != "ptr" && !isTexture) return nullptr;
    for (const syntax::Expr* each : templates) {
        if (each->word.text == "workgroup" && each == templates[0]) return "a workgroup's memory";
        const bool writes = each->word.text == "read_write" || each->word.text == "write";
        if (writes && (isTexture || templates[0]->word.text == "storage"))
            return "writable storage";
    }
    return nullptr;
}

}  // namespace

bool refuseCompute(const syntax::Module& module, Reporter& reporter) {
    const auto refuse = [&](Span span, const char* what) {
        if (!what) return;
        reporter.fatal(span,
                       "this is {}; Fragscope runs vertex and fragment shaders, with no compute "
                       "shaders, atomics or writable storage",
                       {what});
    };
    for (const syntax::Declaration* declaration : module.topLevel) {
        if (const syntax::Attribute* stage = findAttribute(declaration->attributes, "compute"))
            refuse(stage->span, "a compute shader");
    }
    for (const syntax::Variable& variable : module.variables)
        refuse(variable.span, needOf({"var", {}}, variable.templates));
    for (const syntax::Expr& expr : module.exprs)
        refuse(expr.span, needOf(expr.word, expr.templates));
    return reporter.stopped();
}

void validate(Checker& checker) {
    Reporter& reporter = checker.reporter();
    refuseUnknown(checker.module().enables, kExtensions, "extension", reporter);
    refuseUnknown(checker.module().requirements, kLanguageFeatures, "language feature", reporter);
    checkAttributes(checker);
    // A statement that was left out may have been the missing one.
    if (checker.module().skipped.empty()) checkBehaviours(checker);
    if (reporter.failed()) return;
    checkLayouts(checker);
    checkInterfaces(checker);
    checkAliases(checker);
    if (!reporter.failed()) checkUniformity(checker);
}

}  // namespace fragscope::wgsl
