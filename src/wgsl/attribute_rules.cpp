// Which attribute goes where, and what it takes.

#include <algorithm>
#include <array>
#include <map>

#include "front/name_guess.h"
#include "wgsl/validation.h"

namespace fragscope::wgsl {
namespace {

enum AttributePlace : std::uint8_t {
    kOnResource = 1,
    kOnOverride = 2,
    kOnFunction = 4,
    kOnMember = 8,
    kOnPort = 16,  // A parameter or the result of an entry point.
    kOnBraces = 32,
};

struct AttributeRule {
    std::string_view name;
    std::uint8_t places = 0;
    std::uint8_t fewest = 0;
    std::uint8_t most = 0;
    const char* example = "";
    const char* where = "";
};

constexpr const char* kOfPorts = "what an entry point takes or returns";
constexpr const char* kOfResources = "a uniform, a storage buffer, a texture or a sampler";
constexpr AttributeRule kAttributeRules[] = {
    {"align", kOnMember, 1, 1, "(16)", "a struct's member"},
    {"binding", kOnResource, 1, 1, "(0)", kOfResources},
    {"blend_src", kOnMember, 1, 1, "(0)", "a struct's member"},
    {"builtin", kOnMember | kOnPort, 1, 2, "(position)", kOfPorts},
    {"diagnostic", kOnFunction | kOnBraces, 2, 2, "(off, derivative_uniformity)",
     "a function, or a statement with braces"},
    {"fragment", kOnFunction, 0, 0, "", "a function"},
    {"group", kOnResource, 1, 1, "(0)", kOfResources},
    {"id", kOnOverride, 1, 1, "(0)", "an override"},
    {"interpolate", kOnMember | kOnPort, 1, 2, "(flat)", kOfPorts},
    {"invariant", kOnMember | kOnPort, 0, 0, "", "@builtin(position)"},
    {"location", kOnMember | kOnPort, 1, 1, "(0)", kOfPorts},
    {"must_use", kOnFunction, 0, 0, "", "a function"},
    {"size", kOnMember, 1, 1, "(16)", "a struct's member"},
    {"vertex", kOnFunction, 0, 0, "", "a function"},
    {"workgroup_size", 0, 1, 3, "(64)", "a compute shader"},
};

class AttributeChecker {
public:
    explicit AttributeChecker(Checker& checker)
        : checker_(checker), reporter_(checker.reporter()) {}

    void run() {
        const syntax::Module& module = checker_.module();
        checkList(module.diagnostics, kOnFunction, true);
        for (const syntax::Stmt& stmt : module.stmts) checkList(stmt.attributes, kOnBraces);
        for (const Meaning* meaning : checker_.globals()) {
            const syntax::Declaration& source = *meaning->declaration;
            if (source.variable) checkVariable(*meaning);
            if (meaning->kind == Meaning::Kind::Function) checkFunction(source);
            if (source.kind != syntax::DeclarationKind::Struct) continue;
            for (const syntax::Variable* member : source.members)
                checkList(member->attributes, kOnMember);
        }
    }

private:
    void checkVariable(const Meaning& meaning) {
        const syntax::Variable& source = *meaning.source;
        if (meaning.type.isFaulty()) return;
        const bool isResource =
            meaning.space >= AddressSpace::Uniform && meaning.space != AddressSpace::Immediate;
        const bool isOverride = source.kind == syntax::VariableKind::Override;
        checkList(source.attributes, isResource ? kOnResource : isOverride ? kOnOverride : 0);
        if (isResource && (!findAttribute(source.attributes, "group") ||
                           !findAttribute(source.attributes, "binding"))) {
            reporter_.error(
                source.name.span,
                "'{}' needs both @group and @binding, as in '@group(0) @binding(0) var'",
                {source.name.text});
        }
    }

    void checkFunction(const syntax::Declaration& source) {
        checkList(source.attributes, kOnFunction);
        const syntax::Attribute* vertex = findAttribute(source.attributes, "vertex");
        const bool isFragment = findAttribute(source.attributes, "fragment") != nullptr;
        if (vertex && isFragment)
            reporter_.error(vertex->span, "a function can be only one of the two stages");
        if (const auto* mustUse = findAttribute(source.attributes, "must_use");
            mustUse && !source.type) {
            reporter_.error(mustUse->span, "'{}' returns nothing, so there is nothing to use",
                            {source.name.text});
        }
        const auto checkPort = [&](const syntax::Attributes& list) {
            if (vertex || isFragment) return checkList(list, kOnPort);
            if (list.empty()) return;
            reporter_.error(list[0].span,
                            "'@{}' cannot go here, since '{}' is no entry point; if it is meant as "
                            "one, write @fragment or @vertex before it",
                            {list[0].name.text, source.name.text});
        };
        for (const syntax::Variable* parameter : source.members) checkPort(parameter->attributes);
        checkPort(source.resultAttributes);
    }

    void checkList(const syntax::Attributes& list, unsigned place, bool isDirective = false) {
        // Each attribute's name, with its rule if it is a filter, and then that filter's severity.
        std::map<std::string, std::string_view> seen;
        for (const syntax::Attribute& attribute : list) {
            if (!fits(attribute, place)) continue;
            std::string key(attribute.name.text);
            std::string_view severity;
            if (key == "diagnostic") {
                checkFilter(attribute);
                key.append(" for ").append(checker_.files().textOf(attribute.arguments[1]->span));
                severity = attribute.arguments[0]->word.text;
            } else if (key == "interpolate") {
                checkInterpolation(attribute);
            } else if (key != "builtin" && !attribute.arguments.empty()) {
                checkNumber(attribute);
            }
            const auto [earlier, isNew] = seen.try_emplace(key, severity);
            if (!isNew && !(isDirective && earlier->second == severity))
                reporter_.error(attribute.span, "there is already a @{} here", {key});
        }
    }

    bool fits(const syntax::Attribute& attribute, unsigned place) {
        const std::string_view name = attribute.name.text;
        const AttributeRule* rule = std::ranges::find(kAttributeRules, name, &AttributeRule::name);
        const std::size_t count = attribute.arguments.size();
        if (rule == std::end(kAttributeRules)) {
            Spelling guess(name);
            for (const AttributeRule& each : kAttributeRules) guess.consider(each.name);
            reporter_.error(
                attribute.name.span, "there is no attribute '@{}'{}",
                {name, name == "stage" ? "; write @vertex or @fragment" : guess.hint()});
        } else if ((rule->places & place) == 0) {
            reporter_.error(attribute.span, "'@{}' goes only on {}", {name, rule->where});
        } else if (count < rule->fewest || count > rule->most) {
            reporter_.error(attribute.span, "this is written like @{}{}", {name, rule->example});
        } else {
            return true;
        }
        return false;
    }

    /// Reports it unless it is one of these bare words.
    bool expectWord(const syntax::Expr& given, std::initializer_list<std::string_view> words) {
        if (isBareName(given) && std::ranges::count(words, given.word.text) > 0) return true;
        std::string list;
        for (const std::string_view& word : words)
            list.append(list.empty() ? "" : &word + 1 == words.end() ? " or " : ", ").append(word);
        reporter_.error(given.span, "expected {} here", {list});
        return false;
    }

    void checkFilter(const syntax::Attribute& filter) {
        expectWord(*filter.arguments[0], {"off", "info", "warning", "error"});
        const syntax::Expr& rule = *filter.arguments[1];
        // A dotted name is of some other compiler's own rule.
        if (rule.kind == syntax::ExprKind::Member && isBareName(*rule.operands[0])) return;
        if (!isBareName(rule)) {
            reporter_.error(rule.span, "expected a rule here, such as derivative_uniformity");
        } else if (rule.word.text != "derivative_uniformity" &&
                   rule.word.text != "subgroup_uniformity") {
            Spelling guess(rule.word.text);
            guess.consider("derivative_uniformity");
            reporter_.warning(rule.span, "there is no rule '{}'{}", {rule.word.text, guess.hint()});
        }
    }

    void checkInterpolation(const syntax::Attribute& attribute) {
        const auto& arguments = attribute.arguments;
        if (!expectWord(*arguments[0], {"perspective", "linear", "flat"}) || arguments.size() < 2)
            return;
        if (arguments[0]->word.text == "flat") {
            expectWord(*arguments[1], {"first", "either"});
        } else {
            expectWord(*arguments[1], {"center", "centroid", "sample"});
        }
    }

    void checkNumber(const syntax::Attribute& attribute) {
        const std::string name = "@" + std::string(attribute.name.text);
        const Span span = attribute.arguments[0]->span;
        const auto number = checker_.wholeConstant(*attribute.arguments[0], name.c_str());
        if (!number) return;
        const std::int64_t least = name == "@align" || name == "@size" ? 1 : 0;
        const std::int64_t most = name == "@id" ? 65535 : name == "@blend_src" ? 1 : UINT32_MAX;
        if (*number < least || *number > most) {
            reporter_.error(span, "{} takes a number from {} to {}",
                            {name, std::to_string(least), std::to_string(most)});
        } else if (name == "@align" && (*number & (*number - 1)) != 0) {
            reporter_.error(span, "@align takes a power of two");
        } else if (name == "@id") {
            const auto [earlier, isNew] = overrideIds_.try_emplace(*number, span);
            if (isNew) return;
            reporter_.error(span, "another override has this @id");
            reporter_.note(earlier->second, "it is declared here");
        }
    }

    Checker& checker_;
    Reporter& reporter_;
    std::map<std::int64_t, Span> overrideIds_;
};

}  // namespace

void checkAttributes(Checker& checker) { AttributeChecker(checker).run(); }

}  // namespace fragscope::wgsl
