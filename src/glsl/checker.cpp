#include "glsl/checker.h"

#include <algorithm>
#include <array>
#include <utility>

#include "front/call_graph.h"
#include "glsl/amendment.h"
#include "glsl/desktop_checker.h"
#include "glsl/hints.h"
#include "glsl/portability.h"
#include "glsl/precisions.h"
#include "glsl/supplied_code.h"
#include "hosts/hosts.h"
#include "program/builtins.h"
#include "program/limits.h"

namespace fragscope {
namespace {

struct SystemRow {
    const char* name;
    SystemValue value;
    Storage storage;
    Base base;
    std::uint8_t rows;
    std::uint8_t traits;     // BuiltinTraits.
    std::int16_t limit = 0;  // The least that WebGL2 guarantees.
};

constexpr SystemRow limitRow(const char* name, std::int16_t limit,
                             std::uint8_t traits = kAnyVersion) {
    return {name, SystemValue::Limit, Storage::Global, Base::Int, 1, traits, limit};
}

constexpr auto kSystemRows = [] {
    using enum SystemValue;
    constexpr Storage kIn = Storage::Input;
    constexpr Storage kOut = Storage::Output;
    constexpr Base kFloat = Base::Float;
    return std::to_array<SystemRow>({
        {"gl_FragCoord", FragCoord, kIn, kFloat, 4, kAnyVersion | kFragmentOnly},
        {"gl_FrontFacing", FrontFacing, kIn, Base::Bool, 1, kAnyVersion | kFragmentOnly},
        {"gl_PointCoord", PointCoord, kIn, kFloat, 2, kAnyVersion | kFragmentOnly},
        {"gl_FragColor", FragColor, kOut, kFloat, 4, kEs100 | kFragmentOnly},
        {"gl_FragData", FragData, kOut, kFloat, 4, kEs100 | kFragmentOnly},
        {"gl_FragDepth", FragDepth, kOut, kFloat, 1, kEs300 | kFragmentOnly},
        {"gl_VertexID", VertexId, kIn, Base::Int, 1, kEs300 | kVertexOnly},
        {"gl_InstanceID", InstanceId, kIn, Base::Int, 1, kEs300 | kVertexOnly},
        {"gl_Position", Position, kOut, kFloat, 4, kAnyVersion | kVertexOnly},
        {"gl_PointSize", PointSize, kOut, kFloat, 1, kAnyVersion | kVertexOnly},
        {"gl_DepthRange", DepthRange, Storage::Uniform, Base::Struct, 1, kAnyVersion},
        limitRow("gl_MaxVertexAttribs", 16),
        limitRow("gl_MaxVertexUniformVectors", 256),
        limitRow("gl_MaxVaryingVectors", 15, kEs100),
        limitRow("gl_MaxVertexOutputVectors", 16, kEs300),
        limitRow("gl_MaxFragmentInputVectors", 15, kEs300),
        limitRow("gl_MaxVertexTextureImageUnits", 16),
        limitRow("gl_MaxCombinedTextureImageUnits", 32),
        limitRow("gl_MaxTextureImageUnits", 16),
        limitRow("gl_MaxFragmentUniformVectors", 224),
        limitRow("gl_MaxDrawBuffers", 4, kEs300),
        limitRow("gl_MaxDrawBuffers", 1, kEs100),
        limitRow("gl_MinProgramTexelOffset", -8, kEs300),
        limitRow("gl_MaxProgramTexelOffset", 7, kEs300),
    });
}();

bool hasReservedPrefix(std::string_view name) {
    return name.starts_with("gl_") || name.starts_with("webgl_") || name.starts_with("_webgl_");
}

bool fitsStage(std::uint16_t traits, Stage stage) {
    return (traits & (stage == Stage::Fragment ? kVertexOnly : kFragmentOnly)) == 0;
}

}  // namespace

Checker::Checker(const syntax::Tree& tree, FileSet& files, Program& program)
    : NodeMaker(files, program),
      tree_(tree),
      files_(files),
      es300_(program.dialect != Dialect::Es100),
      desktop_(program.dialect == Dialect::Desktop),
      versions_(!es300_                 ? kEs100
                : allows(kOldSpellings) ? kAnyVersion
                                        : kEs300),
      excused_(files.lexicon.size()) {
    for (const Symbol symbol : tree.skipped) excused_[symbol] = true;
}

void Checker::checkFile(std::uint32_t file) {
    const bool isFragment = program_.stage == Stage::Fragment;
    const auto setDefault = [&](Symbol type, Precision precision) {
        scopes_.bind({Binding::Kind::Precision, precision, type});
    };
    setDefault("int"_s, isFragment ? Precision::Medium : Precision::High);
    // A host's code is `highp` throughout, unless its author says otherwise.
    for (const Symbol sampler : {"sampler2D"_s, "samplerCube"_s})
        setDefault(sampler, program_.host ? Precision::High : Precision::Low);
    if (!isFragment) setDefault("float"_s, Precision::High);
    systemVariable(isFragment ? "gl_FragCoord" : "gl_Position");
    program_.sites.reserve(tree_.exprs.size() + tree_.stmts.size());

    for (const Declaration* item : tree_.topLevel) {
        if (!reporter_.stopped()) declaration(*item, program_.globals);
    }
    if (!program_.main && !reporter_.failed()) {
        reporter_.error({file}, "the shader {}has no 'void main()'{}",
                        {tree_.topLevel.empty() ? "is empty, so it " : "",
                         isFragment && !reporter_.isTerse() ? otherEntriesHint() : ""});
    }
    if (isFragment && desktop_) DesktopChecker(*this).placeOutputs();
    if (isFragment) findColorOutput();
    // A function whose body had a syntax error would be reported again as missing.
    if (tree_.skipped.empty()) resolveCallGraph(program_, reporter_);
    if (reporter_.failed()) return;
    if (desktop_) {
        DesktopChecker(*this).warnOfVersion();
    } else {
        warnOfUnportableCode(program_, reporter_);
    }
    if (isFragment) addEndSite();
    if (!isFragment && files_.supply) markSuppliedEntry(program_, *files_.supply);
    narrowSystemVariables();
    resolvePrecisions(program_);
}

/// GLSL makes some of them `mediump`. Where the author has asked for `highp` floats they stay so,
/// since a driver may give more than GLSL promises, and such a shader is then `highp` throughout.
void Checker::narrowSystemVariables() {
    const Binding* floats = scopes_.find("float"_s);
    if (desktop_ || !floats || floats->precision == Precision::High) return;
    for (Variable& variable : program_.variables) {
        using enum SystemValue;
        const SystemValue system = variable.system;
        if (system == FragColor || system == FragData || system == PointCoord ||
            (system == FragCoord && !es300_)) {
            variable.precision = Precision::Medium;
        }
    }
}

void Checker::addEndSite() {
    const Function* entry = program_.main;
    program_.authorsColor = program_.color;
    program_.authorsChannels = program_.color ? program_.color->type.rows : 0;
    for (Function& function : program_.functions) function.isEntry = isEntryName(function.name);
    if (program_.host && !(files_.amendment && files_.amendment->replacesMain())) {
        const HostWrapper& wrapper = *program_.host->wrapper;
        program_.authorsColor = entry->body->children[0]->variable;
        program_.ignoresAlpha = wrapper.ignoresAlpha;
        program_.authorsChannels = wrapper.ignoresAlpha ? 3 : 4;
        for (const Function* callee : program_.main->callees) {
            if (callee->name == wrapper.entry) entry = callee;
        }
    }
    if (files_.supply && !program_.host && !(files_.amendment && files_.amendment->replacesMain()))
        entry = markSuppliedEntry(program_, *files_.supply);
    program_.end = addSite(SiteKind::End, entry->nameSpan, {}, nullptr);
    program_.sites.back().function = entry;
}

void Checker::findColorOutput() {
    std::vector<const Variable*> outputs;
    for (const Variable& output : program_.variables) {
        if (output.storage != Storage::Output || output.system == SystemValue::FragDepth) continue;
        const auto overlaps = [&](const Variable* other) {
            const auto end = [](const Variable& variable) {
                return variable.location + std::max<std::int64_t>(variable.type.arraySize, 1);
            };
            return std::min(other->location, output.location) < 0 ||
                   (other->location < end(output) && output.location < end(*other));
        };
        if (const auto other = std::ranges::find_if(outputs, overlaps); other != outputs.end()) {
            reporter_.error(
                output.span,
                es300_ ? "with several outputs, each needs a 'layout(location = N)' of its own"
                       : "a shader cannot use both gl_FragColor and gl_FragData");
            reporter_.note((*other)->span, "the other output is here");
            return;
        }
        outputs.push_back(&output);
        if (output.location <= 0) program_.color = &output;
    }
    if (program_.main && !(program_.color && program_.color->used) && !reporter_.failed()) {
        reporter_.warning(
            program_.main->nameSpan, "the shader never sets a colour; assign to {}",
            {es300_ && (!desktop_ || program_.rules.version >= 130) ? "an 'out vec4' variable"
                                                                    : "gl_FragColor"});
    }
}

void Checker::warnOfReservedName(const Token& name) {
    const std::string& text = spelling(name);
    if (files_.roleOf(name.span) == FileRole::Hidden) return;
    if (text.find("__") != std::string::npos) {
        reporter_.unportable(name.span, "a name with '__' in it");
    } else if (hasReservedPrefix(text) || text == "sampler3D" || text == "sampler2DShadow" ||
               text == "samplerExternalOES") {
        reporter_.unportable(name.span, "this name, which it reserves");
    }
}

void Checker::bind(const Token& name, Binding binding) {
    if (!syntax::isPresent(name)) return;
    const std::string& text = spelling(name);
    const bool isOurs = files_.roleOf(name.span) == FileRole::Hidden;
    const Binding* earlier = scopes_.findInThisScope(name.symbol);
    if (!isOurs && hasReservedPrefix(text)) {
        reporter_.error(name.span, "names that start with 'gl_' or 'webgl_' are reserved");
    } else if (earlier && earlier->kind != Binding::Kind::Broken) {
        if (isOurs) {
            reporter_.error(earlier->span, "{} code cannot use the name '{}'",
                            {files_.hostName(name.span), text});
        } else if (files_.roleOf(earlier->span) == FileRole::Hidden) {
            reporter_.error(name.span, "{} already declares '{}'",
                            {files_.hostName(earlier->span), text});
        } else {
            reporter_.error(name.span, "'{}' is already declared in this scope", {text});
            reporter_.note(earlier->span, "it is declared here");
        }
    } else {
        warnOfReservedName(name);
    }
    binding.name = name.symbol;
    binding.span = name.span;
    scopes_.bind(binding);
}

/// Declares it on its first use, so that a Program holds only those that it needs.
Variable* Checker::systemVariable(const std::string& name) {
    std::uint32_t& number = systemVariables_[name];
    if (number != 0) return &program_.variables[number - 1];
    for (const SystemRow& row : kSystemRows) {
        if (name != row.name || (row.traits & versions_) == 0 ||
            !fitsStage(row.traits, program_.stage)) {
            continue;
        }
        Type type = Type::of(row.base, row.rows);
        if (row.value == SystemValue::FragData) type.arraySize = desktop_ ? 8 : 1;
        if (row.value == SystemValue::DepthRange) {
            StructType& range = newStruct("gl_DepthRangeParameters");
            for (const char* member : {"near", "far", "diff"}) {
                addMember(range, {files_.lexicon.intern(member)}, Type::of(Base::Float),
                          Precision::High);
            }
            type.structure = &range;
        }
        Variable* variable = newVariable(name, {}, type, row.storage);
        variable->system = row.value;
        variable->precision = row.base == Base::Bool ? Precision::None : Precision::High;
        variable->isConst = row.value == SystemValue::Limit;
        if (variable->isConst) variable->constant.push_back(wordOf(std::int32_t{row.limit}));
        number = variable->id + 1;
        return variable;
    }
    return nullptr;
}

std::span<const Overload> Checker::builtinsNamed(std::string_view name) const {
    return desktop_ ? desktopOverloadsOf(name) : overloadsOf(name);
}

bool Checker::isAvailable(const Overload& overload) const {
    return (overload.traits & versions_) != 0 && fitsStage(overload.traits, program_.stage);
}

std::nullptr_t Checker::explainUndeclared(const Token& name, const char* what) {
    if (std::exchange(excused_[name.symbol], true)) return nullptr;
    const std::string& text = spelling(name);
    const auto overloads = builtinsNamed(text);
    std::uint16_t traits = files_.lexicon.typeNamed(name.symbol) ? kEs300 : 0;
    for (const SystemRow& row : kSystemRows) traits |= text == row.name ? row.traits : 0;
    for (const Overload& overload : overloads) {
        if (isAvailable(overload)) {
            return reporter_.error(name.span, "'{}' is a function; call it with '(…)'", {text});
        }
        traits |= overload.traits;
    }
    if (!fitsStage(traits, program_.stage)) {
        return reporter_.error(name.span, "'{}' does not exist in a {} shader",
                               {text, program_.stage == Stage::Vertex ? "vertex" : "fragment"});
    }
    if (traits != 0 && !es300_) {
        reporter_.needsEs300(name.span, "'{}'", {text});
        return nullptr;
    }
    if (traits != 0) {
        const std::string_view instead =
            !overloads.empty()               ? overloads[0].builtin().modernName
            : text == "gl_MaxVaryingVectors" ? "gl_MaxFragmentInputVectors"
            : program_.host                  ? program_.host->wrapper->colorPlace
                                             : "a variable declared as 'out vec4 color;'";
        return reporter_.error(name.span, "'{}' is GLSL ES 1.00; in ES 3.00, use {}",
                               {text, instead});
    }

    std::string hint = foreignNameHint(text, program_.dialect);
    if (hint.empty()) hint = libraryHint(text);
    if (hint.empty()) hint = hostInputHint(text, program_.host);
    const auto declaresIt = [&](const Declaration* item) {
        return !item->declarators.empty() && item->declarators[0].name.symbol == name.symbol &&
               item->span.file == name.span.file && item->span.begin > name.span.begin;
    };
    const auto later = std::ranges::find_if(tree_.topLevel, declaresIt);
    if (later != tree_.topLevel.end()) {
        reporter_.error(name.span, "'{}' is used before it is declared; move it up", {text});
        reporter_.note((*later)->declarators[0].name.span, "it is declared here");
        return nullptr;
    }
    if (hint.empty()) {
        Spelling guess(text);
        for (const Binding& binding : scopes_.all()) {
            guess.consider(files_.lexicon.spelling(binding.name));
        }
        for (const Builtin& builtin : allBuiltins()) guess.consider(builtin.name);
        for (const SystemRow& row : kSystemRows) guess.consider(row.name);
        guess.considerAll({"float", "int", "bool", "void", "vec2", "vec3", "vec4", "mat2", "mat3",
                           "mat4", "return", "true", "false", "uniform", "const"});
        hint = guess.hint();
    }
    return reporter_.error(name.span, "there is no {} named '{}'{}", {what, text, hint});
}

void Checker::requireEs300(Span span, const char* pattern, Details details) {
    if (!es300_) reporter_.needsEs300(span, pattern, details);
}

}  // namespace fragscope
