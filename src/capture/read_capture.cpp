#include "capture/read_capture.h"

#include <cstring>

#include "capture/capture.h"
#include "capture/header_fields.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// No GPU has a larger texture.
constexpr int kLongestCapturedSide = 1 << 15;
constexpr int kMostCapturedLevels = 16;
constexpr int kLastCapturedOutput = 15;

TexelFormat formatIn(const HeaderField& field) {
    constexpr std::array kFormats{TexelFormat::Byte,    TexelFormat::Srgb,  TexelFormat::Half,
                                  TexelFormat::Float,   TexelFormat::Depth, TexelFormat::WideInt,
                                  TexelFormat::WideUint};
    return kFormats.at(field.choice({"byte", "srgb", "half", "float", "depth", "int", "uint"}));
}

/// As `FineSampling::comparison`.
std::uint8_t comparisonIn(const HeaderField& field) {
    return static_cast<std::uint8_t>(field.choice(
        {"NEVER", "LESS", "EQUAL", "LEQUAL", "GREATER", "NOTEQUAL", "GEQUAL", "ALWAYS"}));
}

Sampling samplingIn(const HeaderField& field) {
    const std::size_t shrunk =
        field["min"].choice({"NEAREST", "LINEAR", "NEAREST_MIPMAP_NEAREST", "LINEAR_MIPMAP_NEAREST",
                             "NEAREST_MIPMAP_LINEAR", "LINEAR_MIPMAP_LINEAR"});
    Sampling sampling{static_cast<Filter>(std::min<std::size_t>(shrunk, 2))};
    sampling.fine = {
        .swapsWhenMagnified = field["mag"].choice({"NEAREST", "LINEAR"}) != shrunk % 2,
        .picksTexel = shrunk == 2 || shrunk == 4,
        .picksLevel = shrunk / 2 == 1,
        .comparison = comparisonIn(field["compare"]),
        .anisotropy = static_cast<std::uint8_t>(field["anisotropy"].whole(1, UINT8_MAX))};
    const std::vector<HeaderField> wraps = field["wrap"].parts(sampling.wrap.size());
    std::ranges::transform(wraps, sampling.wrap.begin(), [](const HeaderField& wrap) {
        return static_cast<Wrap>(wrap.choice({"REPEAT", "CLAMP_TO_EDGE", "MIRRORED_REPEAT"}));
    });
    return sampling;
}

/// Of a draw's own fragments, the one that is left at a pixel.
void readDepthTest(const HeaderField& depth, CapturedDraw& draw) {
    FixedState& fixed = draw.fixed;
    constexpr unsigned kLess = 1;
    constexpr unsigned kEqual = 2;
    constexpr unsigned kGreater = 4;
    const unsigned passes = comparisonIn(depth["test"]);
    const bool takesSides = ((passes & kLess) != 0) != ((passes & kGreater) != 0);
    // What must equal the depth that is there follows a pass that left the nearest.
    fixed.testsDepth = passes == kEqual || (takesSides && depth["writes"].flag());
    draw.hidesNearer = (passes & kGreater) != 0;
    fixed.fartherWins = fixed.testsDepth && draw.hidesNearer;
    fixed.firstOfEqualsWins = fixed.testsDepth && (passes & kEqual) == 0;
}

Blending blendingIn(const HeaderField& field) {
    Blending blending{.equations = {}, .factors = {}, .color = field["color"].color()};
    std::ranges::transform(field["equations"].parts(2), blending.equations.begin(),
                           &HeaderField::text);
    std::ranges::transform(field["factors"].parts(4), blending.factors.begin(), &HeaderField::text);
    return blending;
}

bool holdsLargeIntegers(const CapturedImage& image) {
    if (!holdsIntegers(image.format)) return false;
    const Base base = image.format == TexelFormat::WideInt ? Base::Int : Base::Uint;
    const CapturedBytes texels = image.levels[0].texels;
    for (std::size_t at = 0; at < texels.size(); at += sizeof(Word)) {
        Word word = 0;
        std::memcpy(&word, &texels[at], sizeof(Word));
        if (static_cast<float>(numberOf(base, word)) != numberOf(base, word)) return true;
    }
    return false;
}

/// Numbers them as they come, and says which part of its texture each is where there are several.
void nameTargets(std::vector<CapturedTarget>& targets) {
    std::map<std::uint32_t, std::string> names{
        {CapturedTarget::kCanvas, "the canvas"},
        {CapturedTarget::kCanvasDepth, "the canvas's depth"}};
    std::map<std::uint32_t, int> layers;
    std::array<int, 2> counts{};
    for (const CapturedTarget& target : targets) layers[target.object] |= target.layer;
    for (CapturedTarget& target : targets) {
        const bool isDepth = target.format == TexelFormat::Depth;
        std::string& name = names[target.object];
        if (name.empty())
            name = (isDepth ? "depth buffer " : "target ") +
                   std::to_string(++counts.at(isDepth ? 1 : 0));
        target.name = name;
        if (layers[target.object] != 0) target.name += ", layer " + std::to_string(target.layer);
        if (target.level != 0) target.name += ", level " + std::to_string(target.level);
    }
}

class CaptureReader {
public:
    CaptureReader(Capture& capture, const std::string& damage)
        : capture_(capture), damage_(damage) {}

    void read(const HeaderField& header, std::size_t dataStart) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(capture_.bytes().data());
        CapturedBytes rest = std::span(bytes, capture_.bytes().size()).subspan(dataStart);
        for (const HeaderField& length : header["data"].parts()) {
            const auto size =
                static_cast<std::size_t>(length.whole(0, static_cast<int>(rest.size())));
            pieces_.push_back(rest.first(size));
            rest = rest.subspan(std::min((size + 3) / 4 * 4, rest.size()));
        }
        for (const HeaderField& target : header["targets"].parts()) readTarget(target);
        nameTargets(capture_.targets);
        for (const HeaderField& image : header["images"].parts()) readImage(image);
        for (const HeaderField& step : header["steps"].parts()) {
            if (damage_.empty()) readStep(step);
        }
        header["steps"].require(!capture_.draws.empty());
    }

private:
    [[nodiscard]] CapturedBytes pieceIn(const HeaderField& field) const {
        const std::size_t index = field.indexIn(pieces_.size());
        return index < pieces_.size() ? pieces_[index] : CapturedBytes();
    }

    [[nodiscard]] CapturedBytes pieceIn(const HeaderField& field, std::uint64_t size) const {
        const CapturedBytes piece = pieceIn(field);
        return field.require(piece.size() == size) ? piece : CapturedBytes();
    }

    void readTarget(const HeaderField& field) {
        capture_.targets.push_back({static_cast<std::uint32_t>(field["object"].whole(0, INT32_MAX)),
                                    field["level"].whole(0, kMostCapturedLevels),
                                    field["layer"].whole(0, kLongestCapturedSide),
                                    field["width"].whole(1, kLongestCapturedSide),
                                    field["height"].whole(1, kLongestCapturedSide),
                                    formatIn(field["format"]),
                                    field["samples"].whole(0, INT32_MAX) > 0});
    }

    void readImage(const HeaderField& field) {
        CapturedImage image{
            static_cast<std::uint32_t>(field["object"].whole(0, INT32_MAX)),
            field["baseLevel"].whole(0, kMostCapturedLevels),
            static_cast<SamplerShape>(field["shape"].choice({"flat", "volume", "cube", "layered"})),
            formatIn(field["format"])};
        for (const HeaderField& level : field["levels"].parts()) {
            std::array<int, 3> size{};
            std::ranges::transform(
                level["size"].parts(3), size.begin(),
                [](const HeaderField& side) { return side.whole(1, kLongestCapturedSide); });
            const bool isCube = size[0] == size[1] && size[2] == kCubeFaces;
            level["size"].require(image.shape == SamplerShape::Cube
                                      ? isCube
                                      : image.shape != SamplerShape::Flat || size[2] == 1);
            const std::uint64_t texels = std::uint64_t{1} * size[0] * size[1] * size[2];
            image.levels.push_back(
                {size, pieceIn(level["texels"], texels * capturedTexelSize(image.format))});
        }
        field["levels"].require(!image.levels.empty() &&
                                image.levels.size() <= kMostCapturedLevels);
        image.hasLargeIntegers = damage_.empty() && holdsLargeIntegers(image);
        capture_.images.push_back(std::move(image));
    }

    /// None if it has no primitive. A mesh that many draws share is kept once.
    std::optional<std::size_t> readMesh(const HeaderField& field) {
        const auto count = [&](const char* key) {
            return static_cast<std::uint32_t>(field[key].whole(0, kMaxVertices));
        };
        CapturedMesh mesh{static_cast<Primitive>(field["corners"].whole(1, 3) - 1),
                          count("vertices"), count("instances"), pieceIn(field["indices"])};
        std::string key = std::to_string(cornersOf(mesh.primitive)) + " " +
                          std::to_string(mesh.vertexCount) + " " +
                          std::to_string(mesh.instanceCount);
        const auto addToKey = [&](CapturedBytes piece) {
            key += " " + std::to_string(piece.data() - pieces_[0].data());
        };
        for (const HeaderField& each : field["attributes"].parts()) {
            const auto size = static_cast<std::uint32_t>(each["size"].whole(1, 16));
            const bool perInstance = each["perInstance"].flag();
            const std::uint64_t floats =
                std::uint64_t{size} * (perInstance ? mesh.instanceCount : mesh.vertexCount);
            mesh.attributes.push_back({std::string(each.name()), size, perInstance,
                                       pieceIn(each["values"], floats * sizeof(float))});
            if (!damage_.empty()) return {};
            key.append(perInstance ? "/" : ";").append(each.name());
            addToKey(mesh.attributes.back().floats);
        }
        if (!damage_.empty() || mesh.primitiveCount() == 0) return {};
        addToKey(mesh.indices);
        const auto [known, isNew] = meshesByKey_.try_emplace(key, capture_.meshes.size());
        if (!isNew) return known->second;

        field["instances"].require(mesh.primitiveCount() <= kMaxPrimitives &&
                                   std::uint64_t{mesh.vertexCount} * mesh.instanceCount <=
                                       kMaxVertices);
        bool isWhole = mesh.indices.size() % (sizeof(Word) * cornersOf(mesh.primitive)) == 0;
        for (std::size_t at = 0; isWhole && at < mesh.indices.size(); at += sizeof(Word)) {
            Word index = 0;
            std::memcpy(&index, &mesh.indices[at], sizeof(Word));
            isWhole = index < mesh.vertexCount;
        }
        field["indices"].require(isWhole);
        capture_.meshes.push_back(std::move(mesh));
        return known->second;
    }

    void readFixedState(const HeaderField& field, const CapturedTarget& target,
                        CapturedDraw& draw) const {
        FixedState& fixed = draw.fixed;
        fixed.viewport = field["viewport"].box();
        fixed.scissor = intersectionOf(*fixed.viewport, target.shownPart());
        if (field["scissor"].isPresent())
            fixed.scissor = intersectionOf(*fixed.scissor, field["scissor"].box());
        if (field["cull"].isPresent()) {
            const std::size_t faces = field["cull"].choice({"FRONT_AND_BACK", "BACK", "FRONT"});
            fixed.culling = static_cast<Culling>(faces);
            draw.drawsNothing = faces == 0 && draw.mesh &&
                                capture_.meshes[*draw.mesh].primitive == Primitive::Triangles;
        }
        fixed.frontIsClockwise = field["frontFace"].choice({"CCW", "CW"}) == 1;
        draw.testsDepth = field["depth"].isPresent();
        if (draw.testsDepth) readDepthTest(field["depth"], draw);
        draw.testsStencil = field["stencil"].flag();
        if (field["blend"].isPresent()) draw.blending = blendingIn(field["blend"]);
        fixed.opaque = !draw.blending || draw.blending->factors[0] != "SRC_ALPHA";
    }

    void readDraw(const HeaderField& field, const Rect& box, std::size_t targetCount) {
        CapturedDraw& draw = capture_.draws.emplace_back();
        draw.step = capture_.steps.size();
        draw.file = field["file"].text();
        draw.target = field["target"].indexIn(capture_.targets.size());
        draw.box = box;
        if (!damage_.empty()) return;
        const CapturedTarget& target = capture_.targets[draw.target];
        const std::uint64_t area = std::uint64_t{1} * box.width * box.height;
        field["box"].require(area == 0 || intersectionOf(box, target.whole()) == box);
        draw.fates = pieceIn(field["fates"], area);
        for (const auto& [key, pixels] :
             {std::pair("before", &draw.before), {"after", &draw.after}}) {
            if (field[key].isPresent())
                *pixels = pieceIn(field[key], area * capturedTexelSize(target.format));
        }
        const std::vector<HeaderField> bits = field["bits"].parts(draw.bits.size());
        for (std::size_t channel = 0; channel < bits.size(); ++channel) {
            const int count = bits[channel].whole(-32, 32);
            draw.bits[channel] = std::max(count, 0);
            if (count < 0) draw.masked |= 1U << channel;
        }
        for (const HeaderField& output : field["outputs"].parts(targetCount))
            draw.outputs.push_back(output.whole(-1, kLastCapturedOutput));
        field["bits"].require(targetCount > 0 || !draw.writesColor());
        if (field["mesh"].isPresent()) draw.mesh = readMesh(field["mesh"]);
        for (const HeaderField& each : field["uniforms"].parts())
            draw.uniforms.emplace(each.name(), pieceIn(each));
        for (const HeaderField& each : field["samplers"].parts()) {
            CapturedSampler& sampler =
                draw.samplers[std::string(each.name())] = {{}, samplingIn(each)};
            if (each["empty"].isPresent()) sampler.empty = each["empty"].text();
            if (each["image"].isPresent())
                sampler.image = each["image"].indexIn(capture_.images.size());
        }
        readFixedState(field, target, draw);
        for (const HeaderField& gap : field["gaps"].parts()) draw.gaps.push_back(gap.text());
    }

    void readStep(const HeaderField& field) {
        using Kind = CapturedStep::Kind;
        CapturedStep step{
            .kind = static_cast<Kind>(field["kind"].choice({"draw", "clear", "upload", "copy"})),
            .box = field["box"].box()};
        for (const HeaderField& target : field["targets"].parts())
            step.targets.push_back(target.indexIn(capture_.targets.size()));
        if (step.kind == Kind::Draw) {
            readDraw(field, step.box, step.targets.size());
            step.draw = capture_.drawCount();
        } else if (step.kind == Kind::Copy) {
            step.source = field["source"].indexIn(capture_.targets.size());
            step.from = field["from"].box(-HeaderField::kFarthestPixel);
            step.to = field["to"].box(-HeaderField::kFarthestPixel);
            if (step.to.width == 0 || step.to.height == 0) step.box = {};
        } else if (field["color"].isPresent()) {
            step.color = field["color"].color();
        }
        capture_.steps.push_back(std::move(step));
    }

    Capture& capture_;
    const std::string& damage_;
    std::vector<CapturedBytes> pieces_;
    std::map<std::string, std::size_t> meshesByKey_;
};

}  // namespace

MeshFile readCaptureBody(std::string body, std::size_t headerLength) {
    const auto capture = std::make_shared<Capture>(std::move(body));
    nlohmann::json header;
    if (const JsonFault fault = parseJson(capture->bytes().substr(0, headerLength), header))
        return {.refusal = "has a header that " + fault.text()};
    std::string damage;
    CaptureReader(*capture, damage)
        .read({&header, "header", damage}, std::min(headerLength, capture->bytes().size()));
    if (!damage.empty()) return {.refusal = "is damaged: its `" + damage + "` makes no sense"};
    return {.capture = capture};
}

}  // namespace deferred
}  // namespace fragscope
