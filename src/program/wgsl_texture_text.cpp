// WGSL's functions of textures in GLSL ES 3.00, for the GPU. Each step matches one of
// wgsl_texture_rows.cpp.

#include <algorithm>

#include "program/wgsl_textures.h"

namespace fragscope::wgsl {
namespace {

/// Sets `face` to the u axis, the v axis and the normal of the face that `d` points at, and `uv` to
/// the place on it.
constexpr const char* kFindFace =
    "a = abs(d);\n"
    "axis = a.z >= max(a.x, a.y) ? 2 : a.x > a.y ? 0 : 1;\n"
    "side = d[axis] < 0.0 ? -1.0 : 1.0;\n"
    "face = axis == 0 ? mat3(0, 0, -side, 0, -1, 0, side, 0, 0)\n"
    "  : axis == 1 ? mat3(1, 0, 0, 0, 0, side, 0, side, 0)\n"
    "  : mat3(side, 0, 0, 0, -1, 0, 0, 0, side);\n"
    "uv = (d * face).xy * (0.5 / a[axis]) + 0.5;\n";

class TextureCallWriter {
public:
    explicit TextureCallWriter(const Expr& call)
        : call_(call), kind_(call.operands[0]->type.sampler), type_(textureTypeOf(kind_)) {}

    /// Two functions may take the same samplers of GLSL, and an offset must be a constant.
    [[nodiscard]] std::string suffix() const {
        std::string text(type_.name.substr(type_.name.find('_')));
        if (type_.is(kStorageTexture)) text += "_" + std::to_string(channelCountOf(kind_));
        for (const Word word : offset())
            text += (intOf(word) < 0 ? "_m" : "_") + std::to_string(std::abs(intOf(word)));
        return text;
    }

    [[nodiscard]] std::string body() const {
        const std::string_view name = call_.overload->builtin().name;
        if (name == "textureLoad") return load();
        if (name == "textureSampleBaseClampToEdge") {
            return "vec2 edge = 0.5 / vec2(textureSize(t, 0));\n"
                   "return textureLod(t, clamp(coords, edge, 1.0 - edge), 0.0);";
        }
        if (!has("coords")) return "return " + call_.type.name() + "(" + measure(name) + ");";
        return place() + (readsFour() ? gather() : sample());
    }

private:
    [[nodiscard]] const Expr* operand(std::string_view name) const {
        const std::vector<Overload::Parameter>& parameters = call_.overload->parameters;
        const auto found = std::ranges::find(parameters, name, &Overload::Parameter::name);
        return found == parameters.end() ? nullptr : call_.operands[found - parameters.begin()];
    }
    [[nodiscard]] bool has(std::string_view name) const { return operand(name) != nullptr; }

    [[nodiscard]] std::span<const Word> offset() const {
        return has("offset") ? std::span(constantOf(*operand("offset"))) : std::span<const Word>();
    }
    [[nodiscard]] std::string offsetText() const {
        std::string list;
        for (const Word word : offset())
            list += (list.empty() ? "" : ", ") + std::to_string(intOf(word));
        return operand("offset")->type.name() + "(" + list + ")";
    }
    [[nodiscard]] std::string wholeLevel() const { return has("level") ? "int(level)" : "0"; }
    [[nodiscard]] std::string layerCount() const {
        return type_.is(kCubeTexture) ? "max(textureSize(t, 0).z / 6, 1)" : "textureSize(t, 0).z";
    }

    [[nodiscard]] std::string measure(std::string_view name) const {
        // Mesa gives all the pixels of a quad the size of one level.
        if (name == "textureDimensions") return "max(textureSize(t, 0) >> " + wholeLevel() + ", 1)";
        if (name == "textureNumLayers") return layerCount();
        if (name == "textureNumSamples") return std::to_string(kSamplesPerTexel);
        if (type_.coordinates == 1 || kind_.texel != Base::Float) return "1";
        std::string side = "max(textureSize(t, 0).x, textureSize(t, 0).y)";
        if (type_.dimensions() == 3) side = "max(" + side + ", textureSize(t, 0).z)";
        return "(floatBitsToInt(float(" + side + ")) >> 23) - 126";
    }

    [[nodiscard]] std::string load() const {
        const char* place = type_.coordinates == 1    ? "ivec2(coords, 0)"
                            : type_.is(kArrayTexture) ? "ivec3(coords, array_index)"
                            : type_.coordinates == 2  ? "ivec2(coords)"
                                                      : "ivec3(coords)";
        const std::string texel = "texelFetch(t, " + std::string(place) + ", " + wholeLevel() + ")";
        constexpr std::array kChannels{".r, 0, 0, 1", ".rg, 0, 1", ".rgb, 1", ""};
        return "return " + call_.type.name() + "(" + texel +
               (call_.type.isScalar() ? ".r" : kChannels.at(channelCountOf(kind_) - 1)) + ");";
    }

    /// Declares `p`, and for a cube what `kFindFace` sets.
    [[nodiscard]] std::string place() const {
        if (type_.coordinates == 1)
            return "vec2 p = vec2(coords, 0.5 / float(textureSize(t, 0).y));\n";
        if (!type_.is(kCubeTexture)) {
            if (type_.is(kArrayTexture)) return "vec3 p = vec3(coords, array_index);\n";
            return operand("coords")->type.name() + " p = coords;\n";
        }
        const std::string face =
            std::string("vec3 d = coords, a; int axis; float side; mat3 face; vec2 uv;\n") +
            kFindFace;
        if (!type_.is(kArrayTexture)) return (readsFour() ? face : "") + "vec3 p = coords;\n";
        return face + "vec3 p = vec3(uv, float(2 * axis) + step(side, 0.0) + 6.0 * " +
               "clamp(float(array_index), 0.0, float(" + layerCount() + " - 1)));\n";
    }

    [[nodiscard]] bool readsFour() const {
        return has("depth_ref") || call_.overload->builtin().name == "textureGather";
    }

    [[nodiscard]] std::string sample() const {
        const std::string bias = "clamp(bias, -16.0, 15.99)";
        std::string steps;
        std::string function = "texture";
        std::string before;  // The arguments on either side of an offset.
        std::string after;
        if (type_.coordinates == 1 || has("level")) {
            function += "Lod";
            before = type_.coordinates == 1 ? ", 0.0" : ", float(level)";
        } else if (type_.is(kCubeTexture) && type_.is(kArrayTexture)) {
            steps = has("ddx") ? "" : "vec3 ddx = dFdx(coords), ddy = dFdy(coords);\n";
            steps += "vec3 dx = ddx * face, dy = ddy * face;\nfloat scale = 0.5 / a[axis]" +
                     (has("bias") ? " * exp2(" + bias + ");\n" : ";\n");
            function += "Grad";
            before =
                ", (dx.xy - (2.0 * uv - 1.0) * dx.z) * scale"
                ", (dy.xy - (2.0 * uv - 1.0) * dy.z) * scale";
        } else if (has("ddx")) {
            function += "Grad";
            before = ", ddx, ddy";
        } else if (has("bias")) {
            after = ", " + bias;
        }
        if (has("offset")) {
            function += "Offset";
            before += ", " + offsetText();
        }
        return steps + "return " + function + "(t, p" + before + after + ")" +
               (call_.type.isScalar() ? ".r;" : ";");
    }

    /// Sets `four[i]` to one channel of the texel whose centre is at `centre`, so that the
    /// sampler's wrapping counts and its filter does not.
    [[nodiscard]] std::string gatherOne(const std::string& index) const {
        const std::string channel = has("component") ? "[int(component)]" : ".r";
        const std::string centre = "centres[" + index + "]";
        const std::string store = "four[" + index + "] = float(textureLod(t, ";
        if (kind_.shape != SamplerShape::Cube) {
            return store + (type_.is(kArrayTexture) ? "vec3(" + centre + ", p.z)" : centre) +
                   ", 0.0)" + channel + ");\n";
        }
        // Past an edge, that is the nearest centre on the next face.
        return "d = first * vec3(2.0 * " + centre + " - 1.0, 1.0);\n" + kFindFace +
               "uv = (min(floor(uv * size), size - 1.0) + 0.5) / size;\n" + store +
               "face * vec3(2.0 * uv - 1.0, 1.0), 0.0)" + channel + ");\n" + "inside[" + index +
               "] = float(any(lessThan(abs(" + centre + " - 0.5), vec2(0.5))));\n";
    }

    [[nodiscard]] std::string gather() const {
        const bool isCube = kind_.shape == SamplerShape::Cube;
        std::string text =
            std::string("vec2 size = vec2(textureSize(t, 0));\nvec2 at = ") +
            (isCube ? "uv" : "p.xy") + " * size - 0.5;\nvec4 edges = ((floor(at)" +
            (has("offset") ? " + vec2(" + offsetText() + ")" : "") +
            ").xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / size.xyxy;\n"
            "mat4x2 centres = mat4x2(edges.xw, edges.zw, edges.zy, edges.xy);\nvec4 four;\n";
        if (isCube) text += "mat3 first = face;\nvec4 inside;\n";
        for (const char* index : {"0", "1", "2", "3"}) text += gatherOne(index);
        // Past a corner of the cube there is no texel, and the mean of the other three stands in.
        if (isCube)
            text +=
                "four = mix(vec4(dot(four, inside) / 3.0), four, greaterThan(inside, vec4(0)));\n";
        if (has("depth_ref")) text += compare();
        if (!call_.type.isScalar()) return text + "return " + call_.type.name() + "(four);";
        return text + "vec2 share = at - floor(at);\nif (" + isSet(kComparesNearest) +
               ") share = step(0.5, share);\n"
               "return mix(mix(four.w, four.z, share.x), mix(four.x, four.y, share.x), share.y);";
    }

    static std::string isSet(SamplerBit bit) { return "(s & " + std::to_string(bit) + ") != 0"; }

    static std::string compare() {
        const auto passes = [](const char* test, SamplerBit bit) {
            return "vec4(" + std::string(test) + "(vec4(depth_ref), four)) * float(" + isSet(bit) +
                   ")";
        };
        return "four = " + passes("lessThan", kPassesLess) + " +\n  " +
               passes("equal", kPassesEqual) + " +\n  " + passes("greaterThan", kPassesGreater) +
               ";\n";
    }

    const Expr& call_;
    SamplerKind kind_;
    const TextureType& type_;
};

}  // namespace

std::string writeTextureCall(const Expr& call, std::string& name) {
    const TextureCallWriter writer(call);
    name += writer.suffix();
    return writer.body();
}

}  // namespace fragscope::wgsl
