#include "graph/generate.h"

#include <algorithm>
#include <charconv>
#include <unordered_map>
#include <utility>

namespace fragscope {
namespace {

constexpr std::size_t kRowScalars = 4;
constexpr std::size_t kGivenValues = 2;  // `p` and `pixel`, which belong to no node.
constexpr std::string_view kRedShader = R"(#version 300 es
// The graph has a fault, and so no code.
precision highp float;
out vec4 fragColor;

void main() {
  fragColor = vec4(1.0, 0.0, 0.0, 1.0);
}
)";

/// Sizes are 1, 2 and 4. Taking the smallest gap that fits leaves under four scalars unused.
class RowPacker {
public:
    std::size_t place(std::size_t size) {
        auto best = gaps_.end();
        for (auto gap = gaps_.begin(); gap != gaps_.end(); ++gap) {
            if (roomAt(*gap) >= size && (best == gaps_.end() || roomAt(*gap) < roomAt(*best))) {
                best = gap;
            }
        }
        if (best == gaps_.end()) best = gaps_.insert(best, kRowScalars * rows_++);
        const std::size_t offset = std::exchange(*best, *best + size);
        if (*best % kRowScalars == 0) gaps_.erase(best);
        return offset;
    }
    [[nodiscard]] std::size_t rows() const { return rows_; }

private:
    static std::size_t roomAt(std::size_t offset) { return kRowScalars - offset % kRowScalars; }

    std::vector<std::size_t> gaps_;  // The first free scalar of each row that has one.
    std::size_t rows_ = 0;
};

std::string_view glslType(Signal signal) { return signal == Signal::Color ? "vec4" : "float"; }

std::string slotText(const ParamSlot& slot) {
    std::string row = paramRowName(slot.offset / kRowScalars);
    if (slot.param->size() == kRowScalars) return row;
    return row + "." + std::string("xyzw").substr(slot.offset % kRowScalars, slot.param->size());
}

std::string paramDeclaration(const ParamSlot& slot) {
    constexpr std::array<std::string_view, 4> kTypes{"float", "int", "vec2", "vec4"};
    const ParamKind kind = slot.param->kind;
    return std::string(kTypes.at(static_cast<std::size_t>(kind))) + " " +
           std::string(slot.param->name) + " = " +
           (kind == ParamKind::Count ? "int(" + slotText(slot) + ")" : slotText(slot)) + ";";
}

std::string shortestText(double number) {
    std::array<char, 32> digits{};
    char* const first = digits.data();
    return {first,
            std::to_chars(first, first + digits.size(), static_cast<float>(number) + 0.0F).ptr};
}

/// Orders a sound graph's functions and values, and then prints them.
class Generator {
public:
    Generator(const Graph& graph, GraphPurpose purpose) : graph_(graph), purpose_(purpose) {
        values_.push_back(
            {"p",
             "vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y / view.z + view.xy;"});
        values_.push_back({"pixel", "float pixel = pixelSize(p);"});
    }

    GraphCode run(const std::set<NodeId>& incomplete) && {
        const std::size_t result = graph_.output ? valueOf(*graph_.output, 0) : 0;
        const std::size_t needed = values_.size();
        for (const auto& [id, node] : graph_.nodes) {
            const bool spare = !functionOf_.contains(id) && !incomplete.contains(id);
            if (purpose_ == GraphPurpose::Edit && spare) valueOf(id, 0);
        }
        if (!code_.faults.empty()) return {std::string(kRedShader), std::move(code_.faults)};
        code_.paramRows = packer_.rows();
        printHeader();
        for (const Function& function : functions_) printFunction(function);
        printMain(result, needed);
        return std::move(code_);
    }

private:
    struct Function {
        NodeId node = 0;
        const NodeType* type = nullptr;
        std::string name;
        std::size_t firstSlot = 0;
        std::unordered_map<std::size_t, std::size_t> valueAt;  // By position, itself a value.
    };
    struct Value {
        std::string name;
        std::string statement;
        NodeId node = 0;
        std::optional<std::size_t> position{};  // None for a value that is a position.
    };

    std::size_t functionOf(NodeId id, const NodeType& type) {
        const auto [found, isNew] = functionOf_.try_emplace(id, functions_.size());
        if (isNew) {
            const std::string name = std::string(type.name) + std::to_string(++countOf_[&type]);
            functions_.push_back({id, &type, name, code_.slots.size()});
            for (const ParamSpec& param : type.params) {
                code_.slots.push_back({id, &param, packer_.place(param.size())});
            }
        }
        return found->second;
    }

    std::size_t addValue(const Function& function, std::string_view type, const char* suffix,
                         const std::string& expression, std::optional<std::size_t> position) {
        std::string name = function.name + suffix;
        if (!function.valueAt.empty()) name += std::to_string(function.valueAt.size() + 1);
        values_.push_back({name, std::string(type) + " " + name + " = " + expression + ";",
                           function.node, position});
        return values_.size() - 1;
    }

    std::size_t valueOf(NodeId id, std::size_t position) {
        if (const auto known = functionOf_.find(id); known != functionOf_.end()) {
            const auto& valueAt = functions_[known->second].valueAt;
            if (const auto value = valueAt.find(position); value != valueAt.end())
                return value->second;
        }
        if (values_.size() >= kMaxGraphValues && code_.faults.empty()) {
            code_.faults.push_back({id, describeNode(graph_, id) +
                                            " is used at so many positions that the graph passes "
                                            "the limit of " +
                                            std::to_string(kMaxGraphValues) + " values"});
        }
        if (!code_.faults.empty()) return 0;

        const Node& node = graph_.nodes.at(id);
        const NodeType& type = *findNodeType(node.type);
        const std::string expression = type.category == NodeCategory::Transform
                                           ? transformed(id, type, position)
                                           : called(id, type, position);
        Function& function = functions_[functionOf(id, type)];
        const bool color = type.result() == Signal::Color;
        const std::size_t value = addValue(function, glslType(type.result()),
                                           color ? "Color" : "Dist", expression, position);
        return function.valueAt[position] = value;
    }

    std::size_t inputValue(NodeId id, const InputSpec& input, std::size_t position) {
        return valueOf(graph_.nodes.at(id).inputs.find(input.name)->second, position);
    }

    std::string called(NodeId id, const NodeType& type, std::size_t position) {
        std::string arguments = type.inputs.empty() ? values_[position].name : "";
        for (const InputSpec& input : type.inputs) {
            const std::size_t value = inputValue(id, input, position);
            arguments += (arguments.empty() ? "" : ", ") + values_[value].name;
        }
        if (type.paintsShape()) arguments += ", pixel";
        return functions_[functionOf(id, type)].name + "(" + arguments + ")";
    }

    /// A shape is moved by asking it about another position.
    std::string transformed(NodeId id, const NodeType& type, std::size_t position) {
        const std::size_t index = functionOf(id, type);
        const std::string call = functions_[index].name + "(" + values_[position].name + ")";
        const std::size_t moved = addValue(functions_[index], "vec2", "Pos", call, {});
        const std::size_t input = inputValue(id, type.inputs[0], moved);
        const ParamSpec* factor = type.findParam(type.lengthFactor);
        if (!factor) return values_[input].name;
        const ParamSlot& slot =
            code_.slots[functions_[index].firstSlot + (factor - type.params.data())];
        return values_[input].name + " * abs(" + slotText(slot) + ")";
    }

    void print(std::string_view line, NodeCode* owner = nullptr) {
        code_.source.append(line).push_back('\n');
        ++line_;
        if (owner) owner->lines.push_back(line_);
    }

    void printHeader() {
        print("#version 300 es");
        print("precision highp float;");
        print("#include <sdf2d.glsl>");
        print("#include <ops.glsl>");
        print("#include <edges.glsl>");
        print("");
        print("uniform vec2 resolution;");
        print("uniform vec3 view; // Pan and zoom. @view");
        std::vector<std::string> labels(code_.paramRows);
        for (const ParamSlot& slot : code_.slots) {
            std::string& label = labels[slot.offset / kRowScalars];
            label += (label.empty() ? "" : ", ") + functions_[functionOf_.at(slot.node)].name +
                     " " + std::string(slot.param->name);
        }
        std::vector<double> scalars(kRowScalars * code_.paramRows);
        packParams(graph_, code_, scalars);
        for (std::size_t row = 0; row < code_.paramRows; ++row) {
            std::string line = "uniform vec4 " + paramRowName(row) + "; // " + labels[row] + ".";
            if (purpose_ == GraphPurpose::Export) {
                line += " @default";
                for (std::size_t i = 0; i < kRowScalars; ++i) {
                    line += " " + shortestText(scalars[row * kRowScalars + i]);
                }
            }
            print(line);
        }
        print("out vec4 fragColor;");
    }

    void printFunction(const Function& function) {
        const NodeType& type = *function.type;
        const bool transform = type.category == NodeCategory::Transform;
        std::string parameters;
        for (const InputSpec& input : type.inputs) {
            parameters += (parameters.empty() ? "" : ", ") + std::string(glslType(input.signal)) +
                          " " + std::string(input.name);
        }
        if (transform || type.inputs.empty()) parameters = "vec2 p";
        if (type.paintsShape()) parameters += ", float pixel";
        NodeCode* owner = &(code_.nodes[function.node] = {function.name});
        print("");
        print(std::string(transform ? "vec2" : glslType(type.result())) + " " + function.name +
                  "(" + parameters + ") {",
              owner);
        for (std::size_t i = 0; i < type.params.size(); ++i) {
            print("  " + paramDeclaration(code_.slots[function.firstSlot + i]), owner);
        }
        print("  return " + std::string(type.expression) + ";", owner);
        print("}", owner);
    }

    void printMain(std::size_t result, std::size_t needed) {
        print("");
        print("void main() {");
        const int firstLine = line_ + 1;
        for (std::size_t i = 0; i < values_.size(); ++i) {
            const Value& value = values_[i];
            NodeCode* owner = i < kGivenValues ? nullptr : &code_.nodes.at(value.node);
            print("  " + value.statement + (i < needed ? "" : " // Not wired to the output."),
                  owner);
            if (value.position) {
                owner->uses.push_back({line_, firstLine + static_cast<int>(*value.position)});
                owner->feedsOutput = owner->feedsOutput || i < needed;
            }
        }
        const std::string& name = values_[result].name;
        if (!graph_.output) {
            print("  fragColor = vec4(0.0, 0.0, 0.0, 1.0);");
        } else if (functions_[functionOf_.at(*graph_.output)].type->result() == Signal::Color) {
            print("  fragColor = " + name + ";");
        } else {
            print("  fragColor = vec4(vec3(fillCoverage(" + name + ", pixel)), 1.0);");
        }
        print("}");
    }

    const Graph& graph_;
    GraphPurpose purpose_;
    std::vector<Function> functions_;
    std::unordered_map<NodeId, std::size_t> functionOf_;
    std::unordered_map<const NodeType*, int> countOf_;
    std::vector<Value> values_;  // The first is the pixel's own position.
    RowPacker packer_;
    GraphCode code_;
    int line_ = 0;
};

}  // namespace

GraphCode generateCode(const Graph& graph, GraphPurpose purpose) {
    Diagnosis diagnosis = diagnose(graph);
    if (!diagnosis.faults.empty()) return {std::string(kRedShader), std::move(diagnosis.faults)};
    return Generator(graph, purpose).run(diagnosis.incomplete);
}

void packParams(const Graph& graph, const GraphCode& code, std::span<double> scalars) {
    for (const ParamSlot& slot : code.slots) {
        std::ranges::copy(paramValue(graph.nodes.at(slot.node), *slot.param),
                          scalars.subspan(slot.offset).begin());
    }
}

std::string paramRowName(std::size_t row) { return "params" + std::to_string(row); }

}  // namespace fragscope
