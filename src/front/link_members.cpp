#include "front/link_members.h"

#include <algorithm>

#include "front/annotation_reader.h"
#include "front/comments.h"
#include "front/supplied_values.h"
#include "hosts/hosts.h"
#include "program/limits.h"

namespace fragscope::wgsl {
namespace {

/// For each uniform variable, by its id, the words of it that the stage can read.
std::vector<std::vector<bool>> wordsReadBy(const Program& program) {
    std::vector<bool> reached(program.functions.size());
    for (const Function* function : program.reachable) reached[function->id] = true;
    std::vector<bool> isNarrowed(program.sites.size());
    for (const Expr& expr : program.exprs) {
        if (expr.kind == ExprKind::Member) isNarrowed[expr.operands[0]->site] = true;
    }
    std::vector<std::vector<bool>> read(program.variables.size());
    for (const Expr& expr : program.exprs) {
        const Function* function = program.sites[expr.site].function;
        if (isNarrowed[expr.site] || (function && !reached[function->id])) continue;
        std::uint32_t offset = 0;
        const Expr* root = &expr;
        for (; root->kind == ExprKind::Member; root = root->operands[0])
            offset += root->operands[0]->type.structure->members[root->member].offset;
        if (!root->variable || root->variable->storage != Storage::Uniform) continue;
        std::vector<bool>& words = read[root->variable->id];
        words.resize(root->type.scalarCount());
        std::fill_n(words.begin() + offset, expr.type.scalarCount(), true);
    }
    return read;
}

void addLeaves(const UniformLeaf& whole, std::vector<UniformLeaf>& leaves) {
    if (leaves.size() == kMaxUniforms || whole.name.size() > kMaxNameLength) return;
    const StructType* structure = whole.type.structure;
    if (!structure) return leaves.push_back(whole);
    UniformLeaf part = whole;
    for (std::uint32_t i = 0; i < whole.type.arraySize; ++i) {
        part.name = whole.name + "[" + std::to_string(i) + "]";
        part.type = whole.type.indexed();
        part.offset = whole.offset + i * structure->scalarCount;
        part.isInArray = true;
        addLeaves(part, leaves);
    }
    if (whole.type.isArray()) return;
    for (const StructType::Member& member : structure->members) {
        if (!structure->wrapsArray) {
            part.name = whole.name + "." + member.name;
            part.member = &member;
        }
        part.type = member.type;
        part.offset = whole.offset + member.offset;
        addLeaves(part, leaves);
    }
}

class MemberDescriber {
public:
    MemberDescriber(Shader& shader, const Pragmas& pragmas, SourceSet& files)
        : shader_(shader), pragmas_(pragmas), files_(files) {}

    void run() {
        for (Uniform& uniform : shader_.uniforms) uniform.used = false;
        std::vector<bool> isDescribed(shader_.uniforms.size());
        for (const Program* program : {shader_.fragment.get(), shader_.vertex.get()}) {
            if (!program) continue;
            for (const UniformLeaf& leaf : uniformLeavesOf(*program)) {
                const std::uint32_t offset = shader_.offsetOf(*leaf.variable) + leaf.offset;
                const auto piece =
                    std::ranges::lower_bound(shader_.uniforms, offset, {}, &Uniform::offset);
                piece->used |= leaf.isUsed;
                const auto index = piece - shader_.uniforms.begin();
                if (isDescribed[index] || leaf.type.base == Base::Sampler) continue;
                isDescribed[index] = true;
                piece->name = leaf.name;
                if (leaf.member) annotate(leaf, *piece);
                feed(leaf, *piece);
            }
        }
        for (Uniform& uniform : shader_.uniforms) {
            if (!uniform.annotation.animation) continue;
            resolveBeside(uniform, uniform.annotation.animation->rateUniform);
            resolveBeside(uniform, uniform.annotation.animation->whileUniform);
        }
    }

private:
    void annotate(const UniformLeaf& leaf, Uniform& piece) {
        const Span span = leaf.member->span;
        const Variable alone{.name = leaf.name,
                             .type = leaf.type,
                             .span = span,
                             .storage = Storage::Uniform,
                             .comment = commentAbout(span, files_, true)};
        Annotation annotation = suppliedAnnotation(alone, pragmas_, files_);
        // The variable's own comment may give defaults for all of its members.
        if (annotation.defaults.empty()) annotation.defaults = std::move(piece.annotation.defaults);
        piece.annotation = std::move(annotation);
    }

    void feed(const UniformLeaf& leaf, Uniform& piece) const {
        if (piece.host == HostInput::CubeFace) return;
        // A size or a count is often kept in whole numbers.
        Type asFloats = leaf.type;
        asFloats.base = Base::Float;
        // A host's own members have rows of their own, since a name may mean something else there.
        const bool isHosts = leaf.member && files_.roleOf(leaf.member->span) == FileRole::Hidden;
        Feeding fed =
            feedingOf((isHosts ? "." : "") + std::string(leaf.ownName()), asFloats, files_.supply);
        const HostInput source = sourceOf(fed.input);
        const bool isWhole = source == HostInput::Resolution || source == HostInput::Frame;
        const Annotation& annotation = piece.annotation;
        const bool isAuthors = !leaf.variable->defaults.empty() ||
                               (fed.yields && (annotation.range || !annotation.defaults.empty()));
        const bool applies = isOfCamera(fed.input) ? hasSurface() : !leaf.isInArray;
        if (isAuthors || !applies || (leaf.type.base != Base::Float && !isWhole)) fed = {};
        piece.host = fed.input;
        piece.measured = std::move(fed.measured);
    }

    /// A triangle that only fills the frame has no more use for a camera than the quad has.
    [[nodiscard]] bool hasSurface() const {
        const DrawCall& draw = shader_.draw;
        return files_.supply->feedsCamera || (!draw.mesh.empty() && !draw.isQuad()) ||
               files_.supply->host;
    }

    /// A member may name another of its own struct by its bare name.
    void resolveBeside(const Uniform& member, std::string& name) const {
        const std::string beside = member.name.substr(0, member.name.rfind('.') + 1) + name;
        if (!name.empty() && findUniform(shader_, beside)) name = beside;
    }

    Shader& shader_;
    const Pragmas& pragmas_;
    SourceSet& files_;
};

}  // namespace

std::vector<UniformLeaf> uniformLeavesOf(const Program& program) {
    const std::vector<std::vector<bool>> read = wordsReadBy(program);
    std::vector<UniformLeaf> leaves;
    for (const Variable& variable : program.variables) {
        if (variable.storage == Storage::Uniform)
            addLeaves({&variable, nullptr, variable.name, variable.type}, leaves);
    }
    for (UniformLeaf& leaf : leaves) {
        const std::vector<bool>& words = read[leaf.variable->id];
        leaf.isUsed = !words.empty() && words[leaf.offset];
    }
    return leaves;
}

[[gnu::noinline]] void describeMembers(Shader& shader, const Pragmas& pragmas, SourceSet& files) {
    if (!files.reporter.failed()) MemberDescriber(shader, pragmas, files).run();
}

}  // namespace fragscope::wgsl
