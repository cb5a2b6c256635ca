// The built-in variables of desktop GLSL that GLSL ES lacks. Most are the state of the fixed
// pipeline, which the compatibility profile keeps. Their first values are those that OpenGL 2.1
// starts with.

#include <algorithm>
#include <array>

#include "glsl/desktop_checker.h"
#include "glsl/hints.h"
#include "program/builtins.h"
#include "program/words.h"

namespace fragscope {
inline namespace deferred {
namespace {

enum class StateRole : std::uint8_t { Uniform, Attribute, VertexOutput, FragmentInput };

struct StateRow {
    std::string_view names;  // Each `[]` takes a constant from 0 to 7.
    StateRole role = StateRole::Uniform;
    std::uint8_t rows = 4;
    std::optional<std::array<double, 4>> first{};  // A matrix starts as the identity.
    std::uint8_t columns = 1;
    std::string_view linkName{};
};

constexpr std::uint32_t kStateArraySize = 8;

constexpr auto kStateRows = [] {
    using enum StateRole;
    constexpr std::array<double, 4> kWhite{1, 1, 1, 1};
    constexpr std::array<double, 4> kBlack{0, 0, 0, 1};
    constexpr std::array<double, 4> kDim{0.2, 0.2, 0.2, 1};
    constexpr std::array<double, 4> kBright{0.8, 0.8, 0.8, 1};
    constexpr std::array<double, 4> kAmbient{0.04, 0.04, 0.04, 1};
    constexpr std::array<double, 4> kForward{0, 0, 1, 0};
    constexpr std::array<double, 4> kBack{0, 0, -1, 0};
    constexpr std::array<double, 4> kZero{};
    return std::to_array<StateRow>({
        {"gl_Vertex gl_SecondaryColor gl_MultiTexCoord0 gl_MultiTexCoord1 gl_MultiTexCoord2 "
         "gl_MultiTexCoord3 gl_MultiTexCoord4 gl_MultiTexCoord5 gl_MultiTexCoord6 "
         "gl_MultiTexCoord7",
         Attribute},
        {"gl_Color", Attribute, 4, kWhite},
        {"gl_Normal", Attribute, 3, kForward},
        {"gl_FogCoord", Attribute, 1},
        {"gl_TexCoord[] gl_FrontColor gl_BackColor gl_FrontSecondaryColor gl_BackSecondaryColor "
         "gl_ClipVertex",
         VertexOutput},
        {"gl_FogFragCoord gl_ClipDistance[]", VertexOutput, 1},
        {"gl_TexCoord[]", FragmentInput},
        {"gl_Color", FragmentInput, 4, kWhite, 1, "gl_FrontColor"},
        {"gl_SecondaryColor", FragmentInput, 4, kBlack, 1, "gl_FrontSecondaryColor"},
        {"gl_FogFragCoord", FragmentInput, 1},

        {"gl_ModelViewMatrix gl_ProjectionMatrix gl_ModelViewProjectionMatrix gl_TextureMatrix[]",
         Uniform,
         4,
         {},
         4},
        {"gl_NormalMatrix", Uniform, 3, {}, 3},
        // Only the first light is white: see `stateVariable`.
        {"gl_LightSource[].diffuse gl_LightSource[].specular", Uniform, 4, kWhite},
        {"gl_FrontLightProduct[].diffuse", Uniform, 4, kBright},
        {"gl_LightSource[].ambient gl_FrontLightProduct[].ambient gl_FrontLightProduct[].specular "
         "gl_FrontMaterial.specular gl_FrontMaterial.emission gl_BackMaterial.specular "
         "gl_BackMaterial.emission",
         Uniform, 4, kBlack},
        {"gl_LightSource[].position gl_LightSource[].halfVector", Uniform, 4, kForward},
        {"gl_LightSource[].spotDirection", Uniform, 3, kBack},
        {"gl_LightSource[].spotCutoff", Uniform, 1, {{180}}},
        {"gl_LightSource[].spotCosCutoff", Uniform, 1, {{-1}}},
        {"gl_LightSource[].constantAttenuation gl_NormalScale gl_Fog.density gl_Fog.end "
         "gl_Fog.scale",
         Uniform, 1, kWhite},
        {"gl_LightSource[].spotExponent gl_LightSource[].linearAttenuation "
         "gl_LightSource[].quadraticAttenuation gl_FrontMaterial.shininess "
         "gl_BackMaterial.shininess gl_Fog.start",
         Uniform, 1, kZero},
        {"gl_LightModel.ambient gl_FrontMaterial.ambient gl_BackMaterial.ambient", Uniform, 4,
         kDim},
        {"gl_FrontMaterial.diffuse gl_BackMaterial.diffuse", Uniform, 4, kBright},
        {"gl_FrontLightModelProduct.sceneColor", Uniform, 4, kAmbient},
        {"gl_Fog.color gl_TextureEnvColor[] gl_ClipPlane[]", Uniform, 4, kZero},
    });
}();

constexpr auto kSystemAliases = std::to_array<std::array<std::string_view, 2>>({
    {"gl_VertexIndex", "gl_VertexID"},
    {"gl_InstanceIndex", "gl_InstanceID"},
    {"gl_InstanceIDARB", "gl_InstanceID"},
});

constexpr std::string_view kUnrunVariables =
    "gl_PrimitiveID gl_Layer gl_ViewportIndex gl_ViewIndex gl_SampleID gl_SamplePosition "
    "gl_SampleMask gl_SampleMaskIn gl_NumSamples gl_HelperInvocation gl_DrawID gl_DrawIDARB "
    "gl_BaseVertex gl_BaseInstance gl_BaseInstanceARB gl_CullDistance gl_Point gl_BackLightProduct "
    "gl_BackLightModelProduct gl_EyePlaneS gl_EyePlaneT gl_EyePlaneR gl_EyePlaneQ gl_ObjectPlaneS "
    "gl_ObjectPlaneT gl_ObjectPlaneR gl_ObjectPlaneQ";
constexpr std::string_view kUnrunFunctions =
    "textureQueryLod textureQueryLevels textureGatherOffset textureGatherOffsets "
    "interpolateAtCentroid interpolateAtSample interpolateAtOffset umulExtended imulExtended "
    "noise1 noise2 noise3 noise4 anyInvocation allInvocations allInvocationsEqual";

bool hasWord(std::string_view list, std::string_view word) {
    for (std::size_t at = list.find(word); at != list.npos; at = list.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' '))
            return true;
    }
    return false;
}

const StateRow* stateRowNamed(std::string_view name, Stage stage) {
    const auto row = std::ranges::find_if(kStateRows, [&](const StateRow& each) {
        const bool isOfStage =
            each.role == StateRole::Uniform ||
            (each.role == StateRole::FragmentInput) == (stage == Stage::Fragment);
        return isOfStage && hasWord(each.names, name);
    });
    return row == kStateRows.end() ? nullptr : &*row;
}

/// The first that is this name or a part of it, in either stage. Empty if there is none.
std::string statePartOf(const std::string& name) {
    for (const StateRow& row : kStateRows) {
        for (const std::string& each : splitWords(row.names)) {
            if (each.substr(0, each.find_first_of("[.")) == name) return each;
        }
    }
    return {};
}

}  // namespace

bool DesktopChecker::isBuiltinName(const Token& name) const {
    const std::string& word = checker_.spelling(name);
    return word.starts_with("gl_") &&
           (hasWord("gl_FragCoord gl_FragDepth gl_FragColor gl_FragData gl_Position gl_PointSize "
                    "gl_PointCoord gl_FrontFacing gl_VertexID gl_InstanceID",
                    word) ||
            !statePartOf(word).empty());
}

[[gnu::noinline]] std::optional<const Expr*> DesktopChecker::expression(
    const syntax::Expr& source) {
    if (source.kind == ExprKind::Call) return call(source);
    if (source.kind == ExprKind::Member && source.operands[0]->kind == ExprKind::Variable) {
        const Binding* owner = checker_.scopes_.find(source.operands[0]->token.symbol);
        if (owner && owner->kind == Binding::Kind::Block) return blockMember(source);
    }
    return statePart(source);
}

const Expr* DesktopChecker::blockMember(const syntax::Expr& source) {
    const std::string& instance = checker_.spelling(source.operands[0]->token);
    const std::string name = instance + "." + checker_.spelling(source.token);
    if (const Binding* member = checker_.scopes_.find(checker_.files_.lexicon.intern(name)))
        return member->variable ? checker_.use(source, *member->variable) : nullptr;
    Spelling guess(name);
    for (const Variable& variable : program_.variables) guess.consider(variable.name);
    return reporter_.error(source.token.span, "the block '{}' has no member '{}'{}",
                           {instance, source.token.symbol, guess.hint()});
}

std::optional<const Expr*> DesktopChecker::call(const syntax::Expr& source) {
    const syntax::Expr& callee = *source.operands[0];
    if (callee.kind != ExprKind::Variable || checker_.scopes_.find(callee.token.symbol)) return {};
    const std::string& name = checker_.spelling(callee.token);
    if (hasWord(kUnrunFunctions, name)) return cannotRun(reporter_, callee.span, "'" + name + "'");
    if (name != "ftransform" || source.operands.size() > 1 || program_.stage != Stage::Vertex)
        return {};

    warnings_.ifRemoved(140, callee.span, name);
    const std::array operands{hiddenUse("gl_ModelViewProjectionMatrix"), hiddenUse("gl_Vertex")};
    if (reporter_.stopped()) return nullptr;
    Expr* product = checker_.newExpr(ExprKind::Binary, source, operands[1]->type, operands);
    product->op = Operator::Multiply;
    return checker_.finish(product);
}

/// Takes `name`, `name[i]`, `name.member` and `name[i].member`.
std::optional<const Expr*> DesktopChecker::statePart(const syntax::Expr& source) {
    const syntax::Expr* root = source.kind == ExprKind::Member ? source.operands[0] : &source;
    const syntax::Expr* index = nullptr;
    if (root->kind == ExprKind::Index && root->operands.size() == 2) {
        index = root->operands[1];
        root = root->operands[0];
    }
    if (root->kind != ExprKind::Variable) return {};
    const std::string& word = checker_.spelling(root->token);
    if (!word.starts_with("gl_") || checker_.scopes_.find(root->token.symbol)) return {};
    const std::string member =
        source.kind == ExprKind::Member ? "." + checker_.spelling(source.token) : "";
    const std::string row = word + (index ? "[]" : "") + member;

    if (!stateRowNamed(row, program_.stage)) {
        if (root != &source) return {};
        for (const auto& [alias, system] : kSystemAliases) {
            Variable* variable =
                word == alias ? checker_.systemVariable(std::string(system)) : nullptr;
            if (variable) return checker_.use(source, *variable);
        }
        if (hasWord(kUnrunVariables, word))
            return cannotRun(reporter_, source.span, "'" + word + "'");
        std::string part = statePartOf(word);
        if (part.empty()) return derivedMatrix(source);
        if (part == word || !stateRowNamed(part, program_.stage)) {
            return reporter_.error(source.span, "'{}' does not exist in a {} shader",
                                   {word, program_.stage == Stage::Vertex ? "vertex" : "fragment"});
        }
        if (const std::size_t end = part.find(']'); end != part.npos) part.insert(end, "0");
        return cannotRun(reporter_, source.span, "this use of '" + word + "'",
                         "name one part of it, as in '" + part + "'");
    }

    std::string name = word;
    if (index) {
        const Expr* value = checker_.expression(*index);
        if (!value) return nullptr;
        if (value->type != Type::of(Base::Int) || constantOf(*value).empty())
            return cannotRun(reporter_, value->span,
                             "an index into '" + word + "' that is not a constant");
        if (constantOf(*value)[0] >= kStateArraySize)
            return reporter_.error(value->span, "this index is out of range: '{}' takes 0 to 7",
                                   {word});
        name += "[" + std::to_string(constantOf(*value)[0]) + "]";
    }
    if (word != "gl_ClipDistance") warnings_.ifRemoved(140, root->span, word);
    return checker_.use(source, *stateVariable(name + member, row));
}

/// `gl_ModelViewMatrixInverse` and its like.
std::optional<const Expr*> DesktopChecker::derivedMatrix(const syntax::Expr& source) {
    std::string name = checker_.spelling(source.token);
    const auto dropEnding = [&](std::string_view ending) {
        const bool hasIt = name.ends_with(ending);
        if (hasIt) name.resize(name.size() - ending.size());
        return hasIt;
    };
    const bool transposed = dropEnding("Transpose");
    const bool inverted = dropEnding("Inverse");
    const StateRow* row = stateRowNamed(name, program_.stage);
    if (!row || row->columns != 4) return {};

    warnings_.ifRemoved(140, source.span, checker_.spelling(source.token));
    const Expr* matrix = hiddenUse(name);
    const auto apply = [&](std::string_view function) {
        if (!matrix) return;
        Expr* result =
            checker_.newExpr(ExprKind::Builtin, {.span = hiddenSpan()}, matrix->type, {&matrix, 1});
        result->overload =
            &*std::ranges::find(overloadsOf(function), matrix->type, &Overload::result);
        matrix = checker_.finish(result);
    };
    if (inverted) apply("inverse");
    if (transposed) apply("transpose");
    if (!matrix) return nullptr;
    return checker_.finish(
        checker_.newExpr(ExprKind::Construct, source, matrix->type, {&matrix, 1}));
}

Variable* DesktopChecker::stateVariable(const std::string& name, std::string_view rowName) {
    std::uint32_t& number = checker_.systemVariables_[name];
    if (number != 0) return &program_.variables[number - 1];
    const StateRow& row = *stateRowNamed(rowName, program_.stage);
    const Storage storage = row.role == StateRole::Uniform        ? Storage::Uniform
                            : row.role == StateRole::VertexOutput ? Storage::Output
                                                                  : Storage::Input;
    Variable* variable = checker_.newVariable(
        name, hiddenSpan(), Type::of(Base::Float, row.rows, row.columns), storage);
    number = variable->id + 1;
    variable->precision = Precision::High;
    variable->linkName = row.linkName;
    if (row.first) variable->defaults.assign(row.first->begin(), row.first->begin() + row.rows);
    const bool isLaterLight = name.find('[') != name.npos && name.find("[0]") == name.npos;
    if (isLaterLight && (name.ends_with(".diffuse") || name.ends_with(".specular")))
        variable->defaults = {0, 0, 0, 1};
    for (int at = 0; row.columns > 1 && at < row.rows * row.columns; ++at)
        variable->defaults.push_back(at % (row.rows + 1) == 0 ? 1 : 0);
    return variable;
}

const Expr* DesktopChecker::hiddenUse(const std::string& name) {
    return checker_.use({.span = hiddenSpan()}, *stateVariable(name, name));
}

Span DesktopChecker::hiddenSpan() { return {checker_.files_.add("OpenGL", "", FileRole::Hidden)}; }

}  // namespace deferred
}  // namespace fragscope
