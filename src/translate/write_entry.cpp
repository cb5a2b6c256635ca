// The StageWriter's entry point. GLSL's inputs become its parameters, and the outputs its result.
// One that another function names is a private variable too.

#include <algorithm>
#include <utility>

#include "authoring/wgsl_ports.h"
#include "draw/stage_inputs.h"
#include "translate/stage_writer.h"

namespace fragscope::wgsl {
namespace {

std::string locationText(int location) { return "@location(" + std::to_string(location) + ")"; }

/// Whether each store to it is of a whole vector whose z is written as 0.
bool staysAtZeroDepth(const Program& program, const Variable& position) {
    return std::ranges::all_of(program.sites, [&](const Site& site) {
        if (site.variable != &position) return true;
        if (site.kind != SiteKind::Write || site.expr->op != Operator::None ||
            site.expr->operands[0]->variable != &position) {
            return false;
        }
        const std::vector<const Expr*>& parts = site.expr->operands[1]->operands;
        return site.expr->operands[1]->kind == ExprKind::Construct && parts.size() > 2 &&
               parts.back()->type.isScalar() && parts.end()[-2]->constant == std::vector<Word>{0};
    });
}

/// Then its z is left at 0, which GL shows at a depth of 0.5 and WebGPU at 0.
bool isFlat(const Shader& shader) {
    if (!shader.vertex) return true;
    const auto& variables = shader.vertex->variables;
    const auto position = std::ranges::find(variables, SystemValue::Position, &Variable::system);
    return position == variables.end() || staysAtZeroDepth(*shader.vertex, *position);
}

}  // namespace

void StageWriter::listPorts() {
    for (const Variable& variable : program_.variables) {
        if (variable.storage != Storage::Input && variable.storage != Storage::Output) continue;
        if (variable.used && shader_.draw.primitive == Primitive::Points &&
            (variable.system == SystemValue::PointSize ||
             variable.system == SystemValue::PointCoord)) {
            refuse("WebGPU draws each point as one pixel, and has no `" + variable.name + "`");
        }
        const bool isOwnInput =
            variable.storage == Storage::Input && variable.system == SystemValue::None;
        std::vector<Word> fixed;
        if (isOwnInput)
            std::ranges::copy(sourceOf(shader_, plan_.inputs, variable).value,
                              std::back_inserter(fixed));
        if (variable.system == SystemValue::PointCoord) fixed.resize(variable.type.scalarCount());
        need(variable.type);
        if (!globals_.contains(&variable) ||
            (!effects_.isNamedOutsideMain(variable) && fixed.empty())) {
            mainsLocals_.insert(&variable);
            if (variable.system == SystemValue::None)
                pageOf(variable.span.file).dropDescription(variable.span);
            continue;
        }
        std::string text = "var<private> " + names_.of(variable) + ": " + names_.of(variable.type);
        if (!fixed.empty()) text += " = " + literal(variable.type, fixed).text;
        const Span place = variable.system == SystemValue::None ? variable.span : Span{ownFile};
        items_.push_back(
            {place, names_.of(variable), [this, text, place] { page_->add(text + ";", place); }});
    }
}

/// Only scalars and vectors can pass between stages.
void StageWriter::addPorts(Port whole, int& location, std::vector<Port>& ports) {
    const Type& type = whole.type;
    if (type.isScalar() || type.isVector()) {
        whole.attributes.insert(0, locationText(location++));
        return ports.push_back(std::move(whole));
    }
    const bool isStruct = type.structure && !type.isArray();
    for (std::size_t i = 0; i < (isStruct ? type.structure->members.size() : type.indexCount());
         ++i) {
        const std::string name =
            isStruct ? ModuleNames::member(type.structure->members[i].name) : std::to_string(i);
        addPorts({whole.variable, whole.attributes, names_.own(whole.name + "_" + name),
                  isStruct ? type.structure->members[i].type : type.indexed(),
                  whole.part + (isStruct ? "." + name : "[" + name + "]")},
                 location, ports);
    }
}

std::vector<StageWriter::Port> StageWriter::varyings() {
    std::vector<Port> ports;
    int location = 0;
    for (const Variable& input : shader_.fragment->variables) {
        if (input.storage != Storage::Input || input.system != SystemValue::None) continue;
        const InputSource source = sourceOf(shader_, plan_.inputs, input);
        if (!source.value.empty() || (!input.used && (!source.output || plan_.isOneText))) continue;
        if (shader_.vertex && !source.output) {
            refuse("the vertex stage does not feed `" + input.name + "`, so set it to some value");
            continue;
        }
        const Variable* own = program_.stage == Stage::Vertex ? source.output : &input;
        // GL takes a flat value from a triangle's last corner, and WebGPU has no word for that one.
        const char* blend = input.flat || input.type.baseAt(0) != Base::Float
                                ? " @interpolate(flat, either)"
                            : input.noPerspective ? " @interpolate(linear)"
                                                  : "";
        addPorts({own, blend, names_.of(*own), own->type}, location, ports);
    }
    return ports;
}

std::vector<StageWriter::Port> StageWriter::attributes() {
    std::vector<Port> ports;
    int location = 0;
    for (const Variable& input : program_.variables) {
        if (input.storage != Storage::Input || input.system != SystemValue::None ||
            !globals_.contains(&input) || !sourceOf(shader_, plan_.inputs, input).value.empty()) {
            continue;
        }
        location = std::max(location, input.location);
        addPorts({&input, "", names_.of(input), input.type}, location, ports);
    }
    for (const Port& port : ports)
        plan_.attributes.push_back(port.attributes + " " + port.name + ": " + names_.of(port.type));
    return ports;
}

std::vector<StageWriter::Port> StageWriter::outputs() {
    std::vector<Port> ports;
    for (const Variable& output : program_.variables) {
        if (output.storage != Storage::Output) continue;
        const bool isColor = &output == program_.color;
        const Type type = output.type.isArray() ? output.type.indexed() : output.type;
        Port port{&output, "", names_.of(output), type, output.type.isArray() ? "[0]" : ""};
        if (output.system == SystemValue::Position) {
            port.attributes = "@builtin(position)";
        } else if (output.system == SystemValue::FragDepth && globals_.contains(&output)) {
            port.attributes = "@builtin(frag_depth)";
        } else if (program_.stage == Stage::Fragment && (isColor || output.location > 0)) {
            port.attributes = locationText(isColor ? 0 : output.location);
        } else {
            continue;
        }
        ports.push_back(std::move(port));
    }
    if (program_.stage == Stage::Vertex && ports.empty())
        refuse("its vertex stage never sets `gl_Position`");
    if (program_.stage == Stage::Vertex) std::ranges::copy(varyings(), std::back_inserter(ports));
    return ports;
}

std::string StageWriter::described(const Port& port) const {
    const std::string& comment = port.variable->comment;
    return port.attributes + " " + port.name + ": " + names_.of(port.type) + "," +
           (comment.empty() ? "" : " //" + asCommentLine(" " + comment));
}

std::string StageWriter::portStruct(const std::string& name, const std::vector<Port>& ports) {
    Lines members;
    for (const Port& port : ports) members.push_back(described(port));
    return blockOf("struct " + name, members);
}

void StageWriter::takeSystemInput(const Variable& input, Lines& parameters, Lines& opening) {
    const std::string target =
        (mainsLocals_.contains(&input) ? "let " : "") + names_.of(input) + " = ";
    const auto take = [&](const char* builtin, const char* like, const char* type) {
        const std::string name = names_.own(like);
        parameters.push_back(std::string("@builtin(") + builtin + ") " + name + ": " + type + ",");
        return name;
    };
    if (input.system == SystemValue::FragCoord) {
        const std::string at =
            take("position", names_.isTaken("position") ? "fromTop" : "position", "vec4f");
        opening.emplace_back("// The position, with rows counted from the bottom.");
        opening.push_back(target + "vec4f(" + at + ".x, " + resolution_ + ".y - " + at + ".y, " +
                          (isFlat(shader_) ? "0.5, " + at + ".w);" : at + ".zw);"));
    } else if (input.system == SystemValue::FrontFacing) {
        opening.push_back(target + take("front_facing", "isFront", "bool") + ";");
    } else if (input.system == SystemValue::VertexId) {
        opening.push_back(target + "i32(" + take("vertex_index", "vertexIndex", "u32") + ");");
    } else if (input.system == SystemValue::InstanceId) {
        opening.push_back(target + "i32(" + take("instance_index", "instanceIndex", "u32") + ");");
    }
}

void StageWriter::takeInputs(Lines& parameters, Lines& opening) {
    for (const Variable& input : program_.variables) {
        if (input.storage == Storage::Input && globals_.contains(&input))
            takeSystemInput(input, parameters, opening);
    }
    const bool isVertex = program_.stage == Stage::Vertex;
    const std::vector<Port> ports = isVertex ? attributes() : varyings();
    if (std::ranges::all_of(ports, [&](const Port& port) {
            return port.part.empty() && mainsLocals_.contains(port.variable);
        })) {
        for (const Port& port : ports) parameters.push_back(described(port));
        return;
    }
    // A mesh's attributes go by their names, which the variables have too.
    const std::string type = names_.own(isVertex ? "VertexInput" : "FragmentInput");
    const std::string whole = names_.own("in");
    page_->add(portStruct(type, ports));
    page_->gap();
    parameters.push_back(whole + ": " + type + ",");
    const Variable* last = nullptr;
    for (const Port& port : ports) {
        const bool isNew = std::exchange(last, port.variable) != port.variable &&
                           mainsLocals_.contains(port.variable);
        if (isNew && !port.part.empty())
            opening.push_back(declaration(*port.variable, nullptr, true)[0]);
        opening.push_back((isNew && port.part.empty() ? "let " : "") + names_.of(*port.variable) +
                          port.part + " = " + whole + "." + port.name + ";");
    }
}

std::string StageWriter::clipPosition(const Variable& position) {
    if (readsProjection(shader_) || isFlat(shader_)) return names_.of(position);
    const std::string name = names_.own("withDepthFromZero");
    needs_.helpers[name] = "// GL shows a z from -w to w, and WebGPU from 0 to w.\n" +
                           blockOf("fn " + name + "(p: vec4f) -> vec4f",
                                   {"return vec4f(p.xy, 0.5 * (p.z + p.w), p.w);"});
    return name + "(" + names_.of(position) + ")";
}

void StageWriter::writeEntry() {
    const bool isVertex = program_.stage == Stage::Vertex;
    // The structs go above the function's comment.
    std::vector<WrittenLine> comment = page_->takeLastComments();
    const std::vector<Port> results = outputs();
    std::vector<Code> values;
    for (const Port& port : results) {
        const bool isPosition = port.variable->system == SystemValue::Position;
        values.push_back(nameCode(isPosition ? clipPosition(*port.variable)
                                             : names_.of(*port.variable) + port.part));
    }
    std::string result =
        results.empty() ? "" : " -> " + results[0].attributes + " " + names_.of(results[0].type);
    if (results.size() > 1) {
        const std::string type = names_.own(isVertex ? "VertexOutput" : "FragmentOutput");
        page_->add(portStruct(type, results));
        page_->gap();
        result = " -> " + type;
        values = {callCode(type, values)};
    }
    Lines parameters;
    Lines opening;
    takeInputs(parameters, opening);
    opening.insert(opening.end(), startUp_.begin(), startUp_.end());
    page_->putBack(std::move(comment));

    std::string head =
        std::string(isVertex ? "@vertex" : "@fragment") + "\nfn " + names_.of(*program_.main) + "(";
    if (parameters.size() == 1 && parameters[0].ends_with(',')) {
        head += parameters[0].substr(0, parameters[0].size() - 1);
    } else if (!parameters.empty()) {
        for (const std::string& parameter : parameters) head += "\n  " + parameter;
        head += "\n";
    }
    std::vector<const Variable*> locals;
    for (const Variable& output : program_.variables) {
        const bool isNamed =
            globals_.contains(&output) || std::ranges::count(results, &output, &Port::variable) > 0;
        if (output.storage == Storage::Output && mainsLocals_.contains(&output) && isNamed)
            locals.push_back(&output);
    }
    functionBody(*program_.main, head + ")" + result, opening, locals,
                 values.empty() ? "return;" : "return " + values[0].text + ";");
}

std::string StageWriter::quadStage() {
    std::vector<Port> ports = varyings();
    const std::string uv = names_.own("corner");
    const std::string index = names_.own("vertexIndex");
    const Variable position;
    std::vector<Code> values{nameCode("vec4f(2.0 * " + uv + " - 1.0, 0.5, 1.0)")};
    for (const Port& port : ports) {
        constexpr std::array kStandIns{"$.x", "$", "vec3f($, 0.0)", "vec4f($, 0.0, 1.0)"};
        std::string text = kStandIns.at(port.type.rows - 1);
        values.push_back(nameCode(text.replace(text.find('$'), 1, uv)));
        if (port.type.base != Base::Float)
            values.back() = callCode(names_.of(port.type), {values.back()});
    }
    std::string text;
    std::string result = "@builtin(position) vec4f";
    if (!ports.empty()) {
        result = names_.own("VertexOutput");
        ports.insert(ports.begin(), {&position, "@builtin(position)", names_.own("clipPosition"),
                                     Type::of(Base::Float, 4)});
        text = portStruct(result, ports) + "\n\n";
        values = {callCode(result, values)};
    }
    return text + "// Covers the frame, with a strip of two triangles.\n@vertex\n" +
           blockOf("fn " + names_.own("vertexMain") + "(@builtin(vertex_index) " + index +
                       ": u32) -> " + result,
                   {"let " + uv + " = vec2f(f32(" + index + " & 1), f32(" + index + " >> 1));",
                    "return " + values[0].text + ";"});
}

}  // namespace fragscope::wgsl
