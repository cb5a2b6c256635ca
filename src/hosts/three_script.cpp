#include "hosts/three_script.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "hosts/hosts.h"
#include "hosts/three_values.h"
#include "program/limits.h"
#include "program/words.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr std::size_t kMaxScriptBytes = std::size_t{4} << 20U;
constexpr std::size_t kMaxScriptUniforms = 1000;

/// The ways to write a material, as the token at which each is noticed.
enum class MaterialForm : std::uint8_t {
    None,
    Object,  // { fragmentShader: … }
    Tag,     // <shaderMaterial fragmentShader={…} />
    Drei,    // shaderMaterial({…}, vertex, fragment)
    Loose,   // A string that holds a shader's `main`.
};

MaterialForm formAt(ScriptTokens tokens, std::size_t at) {
    const ScriptToken& token = tokens[at];
    const std::string_view before = at > 0 ? tokens[at - 1].text : "";
    const std::string_view after = at + 1 < tokens.size() ? tokens[at + 1].text : "";
    if (token.text == "fragmentShader" || token.text == "'fragmentShader'" ||
        token.text == "\"fragmentShader\"") {
        if (after == "=" && before != "." && before != "const" && before != "let" &&
            before != "var" && at + 2 < tokens.size() && tokens[at + 2].text == "{") {
            return MaterialForm::Tag;
        }
        const std::size_t brace = at - token.inside;
        const bool isMember = tokens[brace].text == "{" && (before == "{" || before == ",") &&
                              (after == ":" || after == "," || after == "}");
        const bool isImport =
            brace > 0 && (tokens[brace - 1].text == "import" || tokens[brace - 1].text == "const");
        return isMember && !isImport ? MaterialForm::Object : MaterialForm::None;
    }
    if (token.text == "shaderMaterial" && after == "(" && before != "function")
        return MaterialForm::Drei;
    // A Markdown fence starts with an empty template, and a backtick inside is a script that is
    // quoted.
    const bool isShader = token.kind == ScriptToken::Kind::String && token.text[0] == '`' &&
                          !before.empty() && before != "``" &&
                          token.text.find("\\`") == std::string_view::npos &&
                          token.text.find("void main") != std::string_view::npos;
    return isShader ? MaterialForm::Loose : MaterialForm::None;
}

/// The attributes of the tag that has one at `at`.
std::vector<ScriptMember> attributesAround(ScriptTokens tokens, std::size_t at) {
    while (at > 0 && tokens[at].text != "<")
        at -= tokens[at].text == "}" ? std::max(tokens[at].inside, 1U) : 1;
    std::vector<ScriptMember> members;
    for (at += 2; at + 2 < tokens.size() && tokens[at].text != ">"; at += tokens[at].length) {
        if (tokens[at].kind != ScriptToken::Kind::Name) continue;
        const ScriptTokens value = tokens.subspan(at + 2, tokens[at + 2].length);
        const bool hasValue = tokens[at + 1].text == "=";
        members.push_back({std::string(tokens[at].text), !hasValue ? ScriptTokens()
                                                         : value.size() > 2
                                                             ? value.subspan(1, value.size() - 2)
                                                             : value});
    }
    return members;
}

/// Without the indentation that it had in the script, and without blank lines around it.
std::string outdented(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == text.npos) return {};
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1).substr(text.rfind('\n', first) + 1);
    const std::string_view margin = text.substr(0, text.find_first_not_of(" \t"));
    std::string result;
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        line.remove_prefix(std::ranges::mismatch(line, margin).in1 - line.begin());
        result.append(line).append("\n");
    }
    return result;
}

class ScriptImporter {
public:
    ScriptImporter(std::string_view name, std::string_view text)
        : name_(name.empty() ? "material" : name),
          text_(text),
          script_(text, name.ends_with(".ts") || name.ends_with(".tsx") ? ".ts" : ".js") {
        for (const ScriptToken& token : script_.tokens()) {
            if (token.kind == ScriptToken::Kind::Name) names_.insert(token.text);
        }
    }

    ImportedShader run() {
        const std::string failure = findMaterial();
        if (!failure.empty()) return {.error = script_.exhausted() ? kTangled : failure};
        const std::string defines = readDefines();
        ImportedShader imported{.sources = {name_ + ".frag"}, .title = "Material"};
        if (isThree_) addPragma("host three");
        addVertexStage(defines, imported.sources);
        findLaterSettings();
        readDraw();
        readUniforms();
        if (!changed_.empty())
            addNote("what the script sets after making the material is left out: " +
                    listOfNames(changed_));
        if (!unread_.empty())
            addNote("left out, since the script computes it: " + listOfNames(unread_));
        if (!others_.empty())
            addNote("only one material is read; the script has more, at line" +
                    std::string(others_.size() > 1 ? "s " : " ") + listOfNames(others_));
        imported.sources.files[imported.sources.main] =
            toneMapping() + defines + fragment_ + (pragmas_.empty() ? "" : "\n") + pragmas_;
        return script_.exhausted() ? ImportedShader{.error = kTangled} : imported;
    }

private:
    static constexpr const char* kTangled =
        "its names refer to each other more often than the limit allows";

    std::vector<ScriptMember> membersAt(std::size_t at, MaterialForm form) {
        const ScriptTokens tokens = script_.tokens();
        if (form == MaterialForm::Tag) return attributesAround(tokens, at);
        if (form == MaterialForm::Object) {
            const ScriptTokens object = tokens.subspan(at - tokens[at].inside);
            return script_.members(object.first(object[0].length))
                .value_or(std::vector<ScriptMember>());
        }
        const std::vector<ScriptTokens> given = itemsInside(tokens.subspan(at + 1));
        if (given.size() < 3) return {};
        return {{"uniforms", given[0]}, {"vertexShader", given[1]}, {"fragmentShader", given[2]}};
    }

    /// Null if the material has none. The value of a JSX attribute that is only named is empty.
    [[nodiscard]] const ScriptTokens* setting(std::string_view name) const {
        const auto found = std::ranges::find(material_, name, &ScriptMember::name);
        return found == material_.end() ? nullptr : &found->value;
    }

    bool isSetTo(std::string_view name, bool truth) {
        const ScriptTokens* value = setting(name);
        return value && (value->empty() ? truth : script_.number(*value) == (truth ? 1 : 0));
    }

    [[nodiscard]] std::string lineOf(const ScriptToken& token) const {
        return std::to_string(1 + std::count(&text_.front(), &token.text.front(), '\n'));
    }

    /// Why a stage's text cannot be read.
    std::string whyUnread(const char* stage, ScriptTokens value) {
        const std::string module = script_.importedFrom(value);
        return std::string("the ") + stage + " shader " +
               (module.empty() ? "is computed, or fetched, when the script runs"
                               : "comes from `" + printable(module) + "`, which is another script");
    }

    /// Returns why there is none.
    std::string findMaterial() {
        constexpr int kMostTried = 64;
        const ScriptTokens tokens = script_.tokens();
        std::string failure;
        std::vector<ScriptTokens> loose;
        std::set<const ScriptToken*> seen;
        int tried = 0;
        for (std::size_t at = 0; at < tokens.size() && tried < kMostTried; ++at) {
            const MaterialForm form = formAt(tokens, at);
            tried += form == MaterialForm::None ? 0 : 1;
            if (form == MaterialForm::Loose) loose.push_back(tokens.subspan(at, 1));
            if (form == MaterialForm::None || form == MaterialForm::Loose) continue;
            std::vector<ScriptMember> members = membersAt(at, form);
            const auto fragment = std::ranges::find(members, "fragmentShader", &ScriptMember::name);
            if (fragment == members.end()) continue;
            // An object of shaders and the material that is made of it are one.
            if (!seen.insert(script_.resolved(fragment->value).data()).second) continue;
            if (material_.empty() && takeFragment(fragment->value)) {
                material_ = std::move(members);
                isThree_ = true;
                isFiber_ = form != MaterialForm::Object;
            } else if (fragment->value.empty() || fragment->value[0].text != "string") {
                others_.push_back(lineOf(tokens[at]));
                if (failure.empty()) failure = whyUnread("fragment", fragment->value);
            }
        }
        if (!material_.empty() || takeLooseShaders(loose)) return {};
        return failure.empty() ? "it is a script that holds no fragment shader" : failure;
    }

    bool takeFragment(ScriptTokens value) {
        std::vector<std::string> unread;
        const std::optional<std::string> text = script_.text(value, unread);
        if (!text) return false;
        fragment_ = outdented(*text);
        unread_ = std::move(unread);
        return true;
    }

    /// With no material to pair them, the first of each stage is taken.
    bool takeLooseShaders(const std::vector<ScriptTokens>& strings) {
        others_.clear();
        for (const ScriptTokens string : strings) {
            const bool isVertex = string[0].text.find("gl_Position") != std::string_view::npos;
            const char* stage = isVertex ? "vertexShader" : "fragmentShader";
            if (setting(stage)) {
                others_.push_back(lineOf(string[0]));
            } else {
                material_.push_back({stage, string});
            }
        }
        const ScriptTokens* fragment = setting("fragmentShader");
        return fragment && takeFragment(*fragment);
    }

    void addPragma(const std::string& words) { pragmas_ += "#pragma fragscope " + words + "\n"; }

    void addNote(std::string text) {
        std::ranges::replace(text, '"', '\'');
        std::ranges::replace(text, '\n', ' ');
        addPragma("note \"" + printable(text) + "\"");
    }

    void addVertexStage(const std::string& defines, Sources& sources) {
        const ScriptTokens* value = setting("vertexShader");
        if (!value) return;
        std::string file = script_.importedFile(*value);
        const std::optional<std::string> text = script_.text(*value, unread_);
        if (!text) return addNote(whyUnread("vertex", *value) + ", and is left out");
        vertex_ = outdented(*text);
        if (file.empty() || !defines.empty()) {
            sources.files[name_ + ".vert"] = defines + vertex_;
            file = name_.substr(name_.rfind('/') + 1) + ".vert";
        }
        addPragma("vertex \"" + file + "\"");
    }

    /// The members of a setting, or of the objects that it merges. What has no name is unread.
    std::vector<ScriptMember> namedMembers(std::string_view name) {
        const ScriptTokens* value = setting(name);
        if (!value) return {};
        std::vector<ScriptTokens> objects{*value};
        if (const ScriptCall call = script_.call(script_.resolved(*value));
            call.name == "merge" && call.arguments.size() == 1) {
            objects = itemsInside(call.arguments[0]);
        }
        std::vector<ScriptMember> named;
        for (const ScriptTokens object : objects) {
            for (ScriptMember& member :
                 script_.members(object).value_or(std::vector<ScriptMember>(1))) {
                const bool isPlain = !member.name.empty() &&
                                     member.name.find_first_of(" \t\r\n\"\\") == std::string::npos;
                if (isPlain) named.push_back(std::move(member));
                const std::string what = (named.empty() ? "its " : "some ") + std::string(name);
                if (!isPlain && std::ranges::count(unread_, what) == 0) unread_.push_back(what);
            }
        }
        return named;
    }

    std::string readDefines() {
        std::string lines;
        for (const auto& [name, value] : namedMembers("defines")) {
            const std::string_view word = textOfTokens(script_.resolved(value));
            const std::optional<double> number = script_.number(value);
            const std::optional<std::string> text = word == "true" ? "true"
                                                    : number       ? textOfNumbers({*number})
                                                                   : script_.text(value, unread_);
            if (!text) unread_.push_back("the macro " + name);
            if (text && word != "false")
                lines += "#define " + name + (text->empty() ? "" : " ") + *text + "\n";
        }
        return lines;
    }

    /// Whether the stages have this word, or an `include` that may.
    [[nodiscard]] bool mayHold(std::string_view word, std::string_view include) const {
        return std::ranges::any_of(std::array{&fragment_, &vertex_}, [&](const std::string* text) {
            return text->find(word) != text->npos || text->find(include) != text->npos;
        });
    }

    void readUniforms() {
        std::vector<std::string> computed;
        std::vector<ScriptMember> uniforms = namedMembers("uniforms");
        if (uniforms.size() > kMaxScriptUniforms) {
            addNote("only the first " + std::to_string(kMaxScriptUniforms) + " uniforms are read");
            uniforms.resize(kMaxScriptUniforms);
        }
        for (const auto& [name, given] : uniforms) {
            if (script_.exhausted() || !mayHold(name, "#include")) continue;
            const std::optional<ThreeValue> value = valueOfUniform(script_, given);
            // A script starts the clock and the size at nothing, and sets them in each frame.
            const HostUniform* fed = findHostUniform(name);
            if (fed && !isOfCamera(fed->input) &&
                (!value || (value->numbers.size() > 1) == (fed->rows > 1)))
                continue;
            const std::string words = value ? "uniform " + name + " @default " +
                                                  textOfNumbers(value->numbers) +
                                                  (value->isColor ? " @color" : "")
                                            : "";
            if (value && words.size() < kMaxNameLength) {
                addPragma(words);
                if (setLater_.contains(name)) changed_.push_back(name);
            } else {
                computed.push_back(name);
            }
        }
        if (!computed.empty())
            addNote("left unset, since the script gives no literal value: " +
                    listOfNames(computed));
    }

    /// Ours stands in for the script's, which is said unless they are the same by default.
    void readGeometry() {
        constexpr auto kGeometries = std::to_array<std::array<std::string_view, 2>>({
            {"sphere", "sphere"},
            {"box", "cube"},
            {"plane", "plane"},
            {"torus", "torus"},
            {"torusKnot", "torus"},
            {"icosahedron", "sphere"},
            {"dodecahedron", "sphere"},
            {"octahedron", "sphere"},
            {"capsule", "sphere"},
            {"cylinder", "sphere"},
            {"cone", "sphere"},
        });
        constexpr std::string_view kEnding = "Geometry";
        constexpr std::size_t kAlike = 4;
        const ScriptTokens tokens = script_.tokens();
        std::set<std::string_view> meshes;
        std::set<std::string> replaced;
        for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
            const std::string_view name = tokens[at].text;
            const bool isTag = tokens[at - 1].text == "<";
            if (!name.ends_with(kEnding) || name == kEnding ||
                !(isTag || tokens[at + 1].text == "("))
                continue;
            // In a tag they follow `args={`.
            const std::size_t open = std::min(at + (isTag ? 4 : 1), tokens.size() - 1);
            const std::size_t given = tokens[open].text == (isTag ? "[" : "(")
                                          ? itemsInside(tokens.subspan(open)).size()
                                          : 0;
            std::string kind(name.substr(0, name.size() - kEnding.size()));
            if (kind.ends_with("Buffer") && kind != "Buffer") kind.resize(kind.size() - 6);
            kind[0] = static_cast<char>(std::tolower(kind[0]));
            const auto* row =
                std::ranges::find(kGeometries, kind, [](const auto& each) { return each[0]; });
            if (row != kGeometries.end())
                meshes.insert(kind == "plane" && given > 2 ? "grid" : (*row)[1]);
            if (given > 0 || row >= kGeometries.begin() + kAlike) replaced.emplace(name);
        }
        if (meshes.size() == 1) addPragma("mesh " + std::string(*meshes.begin()));
        if (replaced.empty()) return;
        addNote("a built-in mesh of its own size, at the origin, stands in for the script's " +
                listOfNames({replaced.begin(), replaced.end()}));
    }

    /// The members that the script assigns to, and the attributes that it gives to tags.
    void findLaterSettings() {
        const ScriptTokens tokens = script_.tokens();
        for (std::size_t at = 1; at + 2 < tokens.size(); ++at) {
            const bool isMember = tokens[at - 1].text == ".";
            const bool isAssigned = tokens[at + 1].text == "=" && tokens[at + 2].text != "=";
            if ((isMember && tokens[at + 1].text == "." && tokens[at + 2].text == "value") ||
                (isAssigned && (isMember || tokens[at + 2].text == "{"))) {
                setLater_.insert(tokens[at].text);
            }
        }
    }

    void readDraw() {
        if (!isThree_) return;
        readGeometry();
        for (const char* name : {"side", "wireframe", "depthTest"}) {
            if (!setting(name) && setLater_.contains(name)) changed_.emplace_back(name);
        }
        if (const ScriptTokens* side = setting("side"); side && !side->empty()) {
            const std::string_view word = script_.resolved(*side).back().text;
            if (word == "DoubleSide" || word == "2") addPragma("cull none");
            if (word == "BackSide" || word == "1") addPragma("cull front");
        }
        if (isSetTo("wireframe", true)) addPragma("draw lines");
        if (isSetTo("depthTest", false)) addPragma("depth off");
        std::vector<std::string> lacking;
        if (isSetTo("transparent", true) || setting("blending")) lacking.emplace_back("blending");
        if (isSetTo("lights", true)) lacking.emplace_back("the scene's lights");
        if (isSetTo("fog", true)) lacking.emplace_back("the scene's fog");
        if (!lacking.empty()) addNote("the material is drawn without " + listOfNames(lacking));
    }

    /// React Three Fiber's canvas has tone mapping unless it is told otherwise.
    std::string toneMapping() {
        if (!mayHold("tonemapping_fragment", "#include \"") || isSetTo("toneMapped", false))
            return {};
        std::string_view chosen =
            isFiber_ && !names_.contains("flat") ? "ACESFilmicToneMapping" : "";
        for (const std::string_view name : names_) {
            if (name.ends_with("ToneMapping")) chosen = name;
        }
        if (chosen.empty() || chosen == "NoToneMapping") return {};
        return "#define TONE_MAPPING " + std::string(chosen) + "\n";
    }

    std::string name_;
    std::string_view text_;
    ScriptLiterals script_;
    std::set<std::string_view> names_;
    std::vector<ScriptMember> material_;
    bool isThree_ = false;
    bool isFiber_ = false;
    std::string fragment_;
    std::string vertex_;
    std::string pragmas_;
    std::set<std::string_view> setLater_;
    std::vector<std::string> changed_;  // Those of them that are the material's.
    std::vector<std::string> unread_;
    std::vector<std::string> others_;  // The lines of the materials that are not taken.
};

}  // namespace

bool isShaderScript(std::string_view text) {
    const auto holds = [&](std::string_view word) { return text.find(word) != text.npos; };
    if (!holds("fragmentShader") && !holds("shaderMaterial") && !holds("`")) return false;
    const std::vector<ScriptToken> tokens = tokensOfScript(text.substr(0, kMaxScriptBytes));
    bool holdsShader = false;
    bool isPage = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        holdsShader |= formAt(tokens, at) != MaterialForm::None;
        if (at == 0) continue;
        isPage |= tokens[at - 1].text == "<" && tokens[at].text == "script";
        if (!isPage && tokens[at - 1].text == "void" && isEntryName(tokens[at].text)) return false;
    }
    return holdsShader;
}

ImportedShader importScript(std::string_view name, std::string_view text) {
    if (text.size() > kMaxScriptBytes)
        return {.error = "it is a script that is larger than the limit of 4 MiB"};
    return ScriptImporter(name, withoutByteOrderMark(text)).run();
}

}  // namespace deferred
}  // namespace fragscope
