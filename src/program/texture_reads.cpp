#include "program/texture_reads.h"

namespace fragscope {
namespace {

/// How far across its face a direction moves when it changes by `change`: the derivative of
/// (minor / major + 1) / 2, up to its sign.
Scalars changeOnFace(const Scalars& direction, const Scalars& change) {
    const Scalar x = absolute(direction[0]);
    const Scalar y = absolute(direction[1]);
    const Scalar onZ = absolute(direction[2]) >= maximum(x, y);
    const auto rotated = [&](const Scalars& v, std::size_t by) {
        return select(onZ, v[(2 + by) % 3], select(x > y, v[by], v[(1 + by) % 3]));
    };
    const Scalar major = rotated(direction, 0);
    const Scalar growth = rotated(change, 0) / major;
    Scalars across;
    for (std::size_t by = 1; by < 3; ++by)
        across.push_back(0.5 * (rotated(change, by) - rotated(direction, by) * growth) / major);
    return across;
}

}  // namespace

Scalar levelSize(Scalar sampler, std::size_t axis, Scalar level) {
    const Ref size = sampler.builder->textureSize(static_cast<Axis>(axis), sampler.ref, level.ref);
    return {sampler.builder, size, Base::Int};
}

Scalar levelOfDetail(Scalar sampler, SamplerShape shape, const Scalars& place,
                     std::array<const Scalars*, 2> derivatives) {
    Builder& builder = *sampler.builder;
    const Scalar top = place[0].as(Base::Int).like(0);
    const auto texelsAlong = [&](Axis axis, const Scalars* given) {
        Scalars change;
        for (std::size_t at = 0; at < (shape == SamplerShape::Layered ? 2 : place.size()); ++at) {
            change.push_back(given
                                 ? (*given)[at]
                                 : Scalar{&builder, builder.levelDerivative(axis, place[at].ref)});
        }
        if (shape == SamplerShape::Cube) change = changeOnFace(place, change);
        for (std::size_t at = 0; at < change.size(); ++at)
            change[at] = change[at] * levelSize(sampler, at, top).to(Base::Float);
        return lengthOf(change);
    };
    Scalar texels =
        maximum(texelsAlong(Axis::X, derivatives[0]), texelsAlong(Axis::Y, derivatives[1]));
    if (!derivatives[0]) texels.ref = builder.texelsCrossed(texels.ref);
    return apply(Op::Log2, texels);
}

void readImage(Expansion& e, const Scalars& place, Scalar level, const Scalar* reference,
               Gather gather) {
    Builder& builder = *level.builder;
    TextureRead read{place[0].base == Base::Int, e[0][0].ref, place[0].ref, place[1].ref,
                     level.ref};
    if (place.size() > 2) read.z = place[2].ref;
    if (reference) read.reference = reference->ref;
    read.gather = gather;
    read.readsQuad = (e.call.overload->traits & kReadsQuad) != 0;
    // A fetch has added its offset already.
    const Scalars* offset = read.wholeTexels ? nullptr : e.named("offset");
    for (std::size_t axis = 0; axis < read.offset.size(); ++axis) {
        read.offset[axis] =
            offset && axis < offset->size() ? (*offset)[axis].ref : builder.constant(0);
    }
    const std::array<Ref, 4> channels = builder.texture(read);
    for (std::size_t at = 0; at < (gather == Gather::None ? e.call.type.rows : 4U); ++at)
        e.result.push_back(Scalar{&builder, channels[at]}.to(e.call.type.base));
}

void fetchImage(Expansion& e, Scalars place, Scalar level) {
    const Scalars* offset = e.named("offset");
    Scalars outside;
    for (std::size_t axis = 0; axis < place.size(); ++axis) {
        Scalar& at = place[axis];
        if (offset && axis < offset->size()) at = at + (*offset)[axis];
        outside.push_back((at < 0) | (at >= levelSize(e[0][0], axis, level)));
    }
    hazardIf(anyOf(outside), HazardKind::IndexRange);
    readImage(e, place, level);
}

}  // namespace fragscope
