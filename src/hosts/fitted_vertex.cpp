#include "hosts/fitted_vertex.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

#include "hosts/hosts.h"

namespace fragscope {
inline namespace deferred {
namespace {

enum class Quantity : std::uint8_t { Uv, Color, Position, Normal, Tangent, ToEye };
/// `View` is the word "view", which three.js gives a meaning of its own in `vViewPosition`.
enum class NamedSpace : std::uint8_t { Unsaid, Model, World, View, Eye, Clip };

constexpr std::size_t kMostFitted = 32;  // More than any GPU of WebGL's has to take.

struct Varying {
    Quantity quantity = Quantity::Uv;
    NamedSpace space = NamedSpace::Unsaid;
    const Variable* variable = nullptr;
};

constexpr auto kQuantityWords = [] {
    using enum Quantity;
    return std::to_array<std::pair<std::string_view, Quantity>>({
        {"uv", Uv},
        {"uvs", Uv},
        {"st", Uv},
        {"texcoord", Uv},
        {"texcoords", Uv},
        {"texturecoord", Uv},
        {"texturecoords", Uv},
        {"uvcoord", Uv},
        {"uvcoords", Uv},
        {"color", Color},
        {"colour", Color},
        {"col", Color},
        {"position", Position},
        {"pos", Position},
        {"normal", Normal},
        {"normals", Normal},
        {"norm", Normal},
        {"n", Normal},
        {"tangent", Tangent},
        {"toeye", ToEye},
        {"tocamera", ToEye},
        {"toview", ToEye},
        {"toviewer", ToEye},
        {"viewdir", ToEye},
        {"viewdirection", ToEye},
        {"viewvector", ToEye},
        {"viewvec", ToEye},
    });
}();

constexpr auto kSpaceWords = [] {
    using enum NamedSpace;
    return std::to_array<std::pair<std::string_view, NamedSpace>>({
        {"", Unsaid},
        {"object", Model},
        {"obj", Model},
        {"local", Model},
        {"model", Model},
        {"os", Model},
        {"world", World},
        {"w", World},
        {"ws", World},
        {"view", View},
        {"eye", Eye},
        {"ec", Eye},
        {"mv", Eye},
        {"modelview", Eye},
        {"vs", Eye},
        {"viewspace", Eye},
        {"cameraspace", Eye},
        {"clip", Clip},
    });
}();

/// They say that it is a varying, and no more.
constexpr auto kVaryingPrefixes = std::to_array<std::string_view>(
    {"", "v", "f", "o", "in", "out", "vs", "fs", "ex", "var", "varying", "pass", "interp"});
constexpr auto kVaryingFillers =
    std::to_array<std::string_view>({"", "vert", "vertex", "frag", "fragment", "surface"});

/// Returns whether `text` started with `word`, which it then has lost.
bool dropStart(std::string_view& text, std::string_view word) {
    if (!text.starts_with(word)) return false;
    text.remove_prefix(word.size());
    return true;
}

/// Of a quantity's word, with a space's before or after it.
std::optional<Varying> readQuantity(std::string_view name) {
    for (const auto& [word, quantity] : kQuantityWords) {
        if (!name.starts_with(word) && !name.ends_with(word)) continue;
        const std::string_view rest = name.starts_with(word)
                                          ? name.substr(word.size())
                                          : name.substr(0, name.size() - word.size());
        for (const auto& [spaceWord, space] : kSpaceWords) {
            std::string_view left = rest;
            if (!dropStart(left, spaceWord) || (!left.empty() && left != "space")) continue;
            const bool hasSpace = quantity >= Quantity::Position &&
                                  (space != NamedSpace::Clip || quantity == Quantity::Position);
            if (space == NamedSpace::Unsaid || hasSpace) return Varying{quantity, space};
        }
    }
    return std::nullopt;
}

std::optional<Varying> varyingNamed(std::string_view name) {
    std::string plain;
    for (const unsigned char letter : name) {
        if (letter != '_') plain += static_cast<char>(std::tolower(letter));
    }
    if (plain.ends_with('0')) plain.pop_back();
    for (const std::string_view prefix : kVaryingPrefixes) {
        for (const std::string_view filler : kVaryingFillers) {
            std::string_view rest = plain;
            if (!dropStart(rest, prefix) || !dropStart(rest, filler)) continue;
            if (const std::optional<Varying> varying = readQuantity(rest)) return varying;
        }
    }
    return std::nullopt;
}

class VertexFitter {
public:
    VertexFitter(const Program& fragment, const HostSupply* supply)
        : fragment_(fragment), supply_(supply) {}

    FittedVertex run() {
        findVaryings();
        const std::string position = attribute(3, "position");
        const std::string modelView = uniform(4, 4, "modelViewMatrix");
        const std::string projection = uniform(4, 4, "projectionMatrix");
        inView_ = freeName("inView");
        fitted_.inView = inView_ + " = " + modelView + " * vec4(" + position + ", 1.0)";
        fitted_.position = projection + " * " + inView_;
        for (const Varying& varying : varyings_) {
            const Variable& variable = *varying.variable;
            const Value value = valueOf(varying);
            fitted_.outputs.push_back({&variable, resized(value, variable.type), value.meaning});
            fitted_.guesses += !fitted_.guessed                ? "; it takes "
                               : &varying == &varyings_.back() ? ", and "
                                                               : ", ";
            fitted_.guesses += variable.name + " for " + value.meaning;
            if (!fitted_.guessed) fitted_.guessed = variable.span;
        }
        if (!isWgsl()) fitted_.text = glslStage();
        return std::move(fitted_);
    }

private:
    struct Value {
        std::string code;
        int size = 3;
        std::string meaning;
        const char* fourth = "1.0";
    };

    [[nodiscard]] bool isWgsl() const { return fragment_.language() == Language::Wgsl; }

    [[nodiscard]] std::string glslStage() const {
        std::string attributes;
        std::string others;
        for (const auto& [isAttribute, type, name, comment] : fitted_.givens) {
            (isAttribute ? attributes : others) += (isAttribute ? "in " : "uniform ") +
                                                   type.name() + " " + name + ";" + comment + "\n";
        }
        std::string body =
            "    vec4 " + fitted_.inView + ";\n    gl_Position = " + fitted_.position + ";\n";
        if (uses(SystemValue::PointCoord)) body += "    gl_PointSize = 8.0;\n";
        for (const auto& [input, code, meaning] : fitted_.outputs) {
            const std::string name(input->memberName());
            others += (input->flat ? "flat out " : "out ") + input->type.name() + " " + name +
                      "; // Taken for " + meaning + ".\n";
            body += "    " + name + " = " + code + ";\n";
        }
        return "#version 300 es\n// Fitted to the names of the fragment shader's inputs.\n" +
               attributes + others + "\nvoid main() {\n" + body + "}\n";
    }

    [[nodiscard]] bool uses(SystemValue system) const {
        return std::ranges::any_of(fragment_.variables, [&](const Variable& variable) {
            return variable.system == system && variable.used;
        });
    }

    void findVaryings() {
        bool hasWorld = false;
        bool hasView = false;
        for (const Variable& variable : fragment_.variables) {
            if (variable.system != SystemValue::None) continue;
            if (variable.storage == Storage::Uniform && variable.used) {
                const HostInput input =
                    feedingOf(variable.memberName(), variable.type, supply_).input;
                fitted_.needsSurface |= isOfCamera(input);
                hasWorld |= input == HostInput::CameraPosition;
            }
            const Type& type = variable.type;
            if (variable.storage != Storage::Input || type.base != Base::Float || !type.isVector())
                continue;
            std::optional<Varying> varying = varyingNamed(variable.memberName());
            if (!varying || varyings_.size() == kMostFitted) continue;
            varying->variable = &variable;
            varyings_.push_back(*varying);
            // One that the code does not use is fed too, since it is listed and may be watched.
            if (!variable.used) continue;
            fitted_.needsSurface |= varying->quantity != Quantity::Uv;
            fitted_.readsNormal |= varying->quantity == Quantity::Normal;
            hasWorld |=
                varying->space == NamedSpace::World && varying->quantity == Quantity::Position;
            hasView |= varying->space == NamedSpace::View || varying->space == NamedSpace::Eye;
        }
        fitted_.needsSurface |= uses(SystemValue::PointCoord);
        // A direction is of use only in the space of the points that it is compared with.
        directionsInWorld_ = hasWorld && !hasView;
    }

    /// An input of the fragment stage may have the usual name of an attribute.
    [[nodiscard]] std::string freeName(std::string name) const {
        const auto isTaken = [&](const Variable& variable) {
            return variable.storage == Storage::Input && variable.memberName() == name;
        };
        if (std::ranges::any_of(fragment_.variables, isTaken)) name.insert(0, "a_");
        return name;
    }

    /// Declares it once, and returns its name.
    std::string given(FittedVertex::Given wanted) {
        wanted.name = freeName(wanted.name);
        if (std::ranges::count(fitted_.givens, wanted.name, &FittedVertex::Given::name) == 0)
            fitted_.givens.push_back(wanted);
        return wanted.name;
    }
    std::string attribute(int rows, const char* name, const char* comment = "") {
        return given({true, Type::of(Base::Float, rows), name, comment});
    }
    std::string uniform(int rows, int columns, const char* name) {
        return given({false, Type::of(Base::Float, rows, columns), name});
    }

    std::string inWorld() {
        return "(" + uniform(4, 4, "modelMatrix") + " * vec4(" + attribute(3, "position") +
               ", 1.0)).xyz";
    }

    Value positionIn(NamedSpace space) {
        switch (space) {
            case NamedSpace::World: return {inWorld(), 3, "the position in the world"};
            case NamedSpace::View:
                return {"-" + inView_ + ".xyz", 3,
                        "the way from the surface to the eye in view space"};
            case NamedSpace::Eye: return {inView_, 4, "the position in view space"};
            case NamedSpace::Clip:
                return {isWgsl() ? "out.clip" : "gl_Position", 4, "the position in clip space"};
            default: return {attribute(3, "position"), 3, "the position on the mesh"};
        }
    }

    Value directionOf(const Varying& varying) {
        NamedSpace space = varying.space;
        if (space == NamedSpace::Unsaid)
            space = directionsInWorld_ ? NamedSpace::World : NamedSpace::View;
        const bool isOfView = space >= NamedSpace::View;
        const std::string where = isOfView ? " in view space" : " in the world";
        if (varying.quantity == Quantity::ToEye) {
            const std::string way = isOfView ? "-" + inView_ + ".xyz"
                                             : uniform(3, 1, "cameraPosition") + " - " + inWorld();
            return {"normalize(" + way + ")", 3, "the direction to the eye" + where, "0.0"};
        }
        const bool isNormal = varying.quantity == Quantity::Normal;
        const std::string own = isNormal ? attribute(3, "normal") : attribute(3, "tangent");
        const std::string what = isNormal ? "the normal" : "the tangent";
        if (space == NamedSpace::Model) return {own, 3, what + " on the mesh", "0.0"};
        const std::string turned =
            isOfView && isNormal
                ? uniform(3, 3, "normalMatrix") + " * " + own
                : "(" + uniform(4, 4, isOfView ? "modelViewMatrix" : "modelMatrix") + " * vec4(" +
                      own + ", 0.0)).xyz";
        return {"normalize(" + turned + ")", 3, what + where, "0.0"};
    }

    Value valueOf(const Varying& varying) {
        switch (varying.quantity) {
            case Quantity::Uv: return {attribute(2, "uv"), 2, "the texture coordinates"};
            case Quantity::Color:
                return {attribute(4, "color", " // @default 1"), 4,
                        "the mesh's colour, or white if it has none"};
            case Quantity::Position: return positionIn(varying.space);
            default: return directionOf(varying);
        }
    }

    static std::string resized(const Value& value, const Type& type) {
        if (value.size == type.rows) return value.code;
        if (value.size > type.rows) return "(" + value.code + ")." + std::string("xyz", type.rows);
        std::string code = type.name() + "(" + value.code;
        for (int i = value.size; i < type.rows; ++i)
            code.append(", ").append(i < 3 ? "0.0" : value.fourth);
        return code + ")";
    }

    const Program& fragment_;
    const HostSupply* supply_;
    std::vector<Varying> varyings_;
    bool directionsInWorld_ = false;
    std::string inView_;
    FittedVertex fitted_;
};

}  // namespace

FittedVertex fitVertexStage(const Program& fragment, const HostSupply* supply) {
    return VertexFitter(fragment, supply).run();
}

std::string quadVertexStage(std::string_view outputs, std::string_view statements) {
    return "#version 300 es\n// A rectangle that fills the frame, as the host's does.\n" +
           std::string(outputs) +
           "\nvoid main() {\n"
           "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
           "    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);\n" +
           std::string(statements) + "}\n";
}

}  // namespace deferred
}  // namespace fragscope
