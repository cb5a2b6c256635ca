#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "front/source_set.h"
#include "program/annotation.h"
#include "program/shader.h"

namespace fragscope {

struct NamedSpan {
    std::string name;
    Span span;
};

/// What the `#pragma fragscope` lines of a fragment shader say.
struct Pragmas {
    /// `channel N [cube|volume] NAME [OPTION]… [replaces "WHAT"]`, for a host's channel, such as
    /// `iChannelN`.
    struct Channel {
        Annotation image;
        SamplerShape shape = SamplerShape::Flat;
        std::string replaces;
        std::optional<Span> span;
    };

    std::optional<std::array<int, 2>> size;
    std::array<float, 3> background{};
    std::string vertexFile;  // Its name in `Sources`.
    Span vertexSpan;
    std::optional<std::string> mesh;  // As `DrawCall::mesh`, if one is named.
    std::optional<bool> depthTest;
    std::optional<Culling> culling;
    std::optional<Span> drawSpan;     // Of a pragma that means nothing without a vertex stage.
    DrawCall draw;                    // But for those three.
    std::optional<Span> host;         // Of the name in `host NAME`.
    std::vector<NamedSpan> uniforms;  // `uniform NAME ANNOTATION…`, with the annotations' span.
    std::array<Channel, 4> channels;
    std::vector<NamedPass> passes;    // `pass "Buffer A" "FILE"`, and glslViewer's blocks.
    std::optional<NamedPass> common;  // `common "FILE"`
};

[[nodiscard]] Pragmas readPragmas(std::span<const Span> lines, SourceSet& files);

}  // namespace fragscope
