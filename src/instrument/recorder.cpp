#include "instrument/recorder.h"

#include <algorithm>

#include "draw/gpu_trace.h"

namespace fragscope {
namespace {

// `fs_fuel` is negative once a pixel is discarded or exhausted. It runs on, but records nothing.

constexpr std::string_view kPicturePrelude = R"(uniform uint fs_pinCount;
const uvec2 fs_at = uvec2(0u);
bool fs_reached = false;
uint fs_path = 0u;
vec4 fs_value = vec4(0.0);
uvec2 fs_inside(uvec2 at, uint site, uint iteration) {
for (int i = 0; i < fs_pinSites.length(); ++i) {
uvec4 met = uvec4(equal(fs_pinSites[i], uvec4(site))) &
uvec4(equal(fs_pinIterations[i], uvec4(iteration)));
at.y += met.x + met.y + met.z + met.w;
}
return at;
}
uvec2 fs_call(uvec2 at, uint site) {
at.x = (at.x + site + 1u) * 0x9E3779B1u;
at.x ^= at.x >> 15;
return fs_inside(at, site, 0u);
}
bool fs_record(uvec2 at, vec4 value) {
if (fs_fuel >= 0 && at.y == fs_pinCount && (!fs_reached || at.x == fs_path)) {
fs_reached = true;
fs_path = at.x;
fs_value = value;
}
return true;
}
)";

constexpr std::string_view kTracePrelude = R"(uniform int fs_firstRecord, fs_cellBits;
uniform bool fs_stopsEarly;
int fs_wanted = 0;
int fs_enough = 0;
int fs_records = 0;
uint fs_site = 0u;
uvec4 fs_value = uvec4(0u);
)";

/// One of these is inlined for every record, so each touches only the words that it must.
std::string traceRecorder(std::uint32_t words) {
    const std::string_view kept = std::string_view("fs_value.xyzw").substr(0, 9 + words);
    return glslText({"bool fs_record(uint site, ",
                     Type::of(Base::Uint, static_cast<int>(words)).name(),
                     " value) {\nbool wanted = fs_records == fs_wanted;\n",
                     "fs_site = wanted ? site : fs_site;\n", kept, " = wanted ? value : ", kept,
                     ";\nfs_records += int(fs_fuel >= 0);\nreturn true;\n}\n"});
}

}  // namespace

SiteRecorder::SiteRecorder(const Program& program, const InstrumentRequest& request,
                           GlslSpelling& spelling)
    : program_(program),
      request_(request),
      spelling_(spelling),
      takesPlace_(program.functions.size()),
      places_{"fs_at"} {
    if (records()) findPlaces();
}

[[gnu::noinline]] void SiteRecorder::findPlaces() {
    if (request_.kind == Instrumentation::Trace) traced_ = recordedSites(program_);
    if (request_.kind == Instrumentation::Picture) {
        for (const Function* function : program_.reachable) {
            takesPlace_[function->id] =
                function == program_.sites[request_.site].function ||
                std::ranges::any_of(function->callees, [&](const Function* callee) {
                    return takesPlace_[callee->id];
                });
        }
    }
    takesPlace_[program_.main->id] = false;
}

bool SiteRecorder::wants(SiteId site) const {
    if (site == kNoSite) return false;
    return request_.kind == Instrumentation::Trace ? traced_[site] : site == request_.site;
}

bool SiteRecorder::missed() const {
    if (request_.kind != Instrumentation::Picture || recorded_) return false;
    const Function* function = program_.sites[request_.site].function;
    return !function || function == program_.main || takesPlace_[function->id];
}

std::string SiteRecorder::place(SiteId site) const {
    return request_.kind == Instrumentation::Trace ? glslUint(site) : places_.back();
}

std::string SiteRecorder::recordAt(std::string_view at, const Site& site,
                                   std::string_view name) const {
    const bool trace = request_.kind == Instrumentation::Trace;
    const std::uint32_t end = site.type.scalarCount();
    std::uint32_t next = request_.firstScalar;
    std::string text;
    do {
        const std::uint32_t count = trace ? std::min(end - next, 4U) : 4;
        text +=
            glslText({text.empty() ? "" : " && ", "fs_record(", at, ", ",
                      Type::of(trace ? Base::Uint : Base::Float, static_cast<int>(count)).name()});
        for (std::uint32_t i = 0; i < count; ++i, ++next) {
            text += i == 0 ? "(" : ", ";
            if (next < end) {
                const std::string scalar = glslScalar(site.type, std::string(name), next);
                text += trace ? glslBits(site.type.baseAt(next), scalar) : scalar;
            } else {
                text += '0';
            }
        }
        text += "))";
    } while (trace && next < end);
    return text;
}

std::string SiteRecorder::record(SiteId site, std::string_view name) {
    if (holdsSampler(program_.sites[site].type)) return "true";
    recorded_ = true;
    return recordAt(place(site), program_.sites[site], name);
}

std::string SiteRecorder::recordVariable(SiteId site) {
    const Variable* variable = program_.sites[site].variable;
    return record(site, variable ? spelling_.nameOf(*variable) : "");
}

const Expr* SiteRecorder::wantedPartOf(SiteId store) const {
    const SiteId part = program_.partOf(store);
    return wants(part) ? program_.sites[part].expr : nullptr;
}

std::string SiteRecorder::recordPartOf(SiteId store, std::string_view name) {
    return record(program_.partOf(store), name);
}

std::string SiteRecorder::tap(SiteId site, std::string value) {
    if (!wants(site) || holdsSampler(program_.sites[site].type)) return value;
    return tapWanted(site, value);
}

[[gnu::noinline]] std::string SiteRecorder::tapWanted(SiteId site, std::string_view value) {
    recorded_ = true;
    const Site& tapped = program_.sites[site];
    const Type type = tapped.type.base == Base::Void ? Type::of(Base::Bool) : tapped.type;
    spelling_.require(glslText({spelling_.declare(type, "fs_tap("), spelling_.declare(type, "v, "),
                                request_.kind == Instrumentation::Trace ? "uint" : "uvec2",
                                " at) {\n", recordAt("at", tapped, "v"), ";\nreturn v;\n}\n"}));
    return glslText({"fs_tap((", value, "), ", place(site), ")"});
}

std::string SiteRecorder::then(const Type& type, std::string_view value, std::string_view records) {
    const Type kept = type.base == Base::Void ? Type::of(Base::Bool) : type;
    spelling_.require(glslText({spelling_.declare(kept, "fs_first("), spelling_.declare(kept, "v"),
                                ", bool second) { return v; }\n"}));
    return glslText({"fs_first((", value, "), ", records, ")"});
}

std::string_view SiteRecorder::parameterOf(const Function& function) const {
    return takesPlace_[function.id] ? "uvec2 fs_at" : "";
}

std::string SiteRecorder::argumentOf(const Expr& call) const {
    if (!takesPlace_[call.function->id]) return {};
    return glslText({"fs_call(", places_.back(), ", ", glslUint(call.site), ")"});
}

std::string SiteRecorder::enterLoop(SiteId loop) {
    const std::string counter = "fs_n" + std::to_string(loop);
    places_.push_back(
        glslText({"fs_inside(", places_.back(), ", ", glslUint(loop), ", ", counter, ")"}));
    return request_.kind == Instrumentation::Picture ? counter : "";
}

std::string_view SiteRecorder::iterationStart() const {
    return request_.kind == Instrumentation::Trace
               ? "fs_fuel = fs_records > fs_enough ? -1 : fs_fuel;\n"
               : "";
}

void SiteRecorder::leaveLoop() { places_.pop_back(); }

std::string SiteRecorder::prelude() const {
    if (request_.kind == Instrumentation::Trace) {
        return glslText({kTracePrelude, traceRecorder(1), traceRecorder(2), traceRecorder(3),
                         traceRecorder(4)});
    }
    const std::string length = std::to_string(request_.pinVectors);
    return glslText({"uniform uvec4 fs_pinSites[", length, "], fs_pinIterations[", length, "];\n",
                     kPicturePrelude});
}

}  // namespace fragscope
