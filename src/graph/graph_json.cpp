#include "graph/graph_json.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "json/parse.h"

namespace fragscope {
namespace {

using Json = nlohmann::json;
using Damage = std::optional<std::string>;

constexpr auto kLargestId = static_cast<double>(kLargestNodeId);

std::string syntaxError(const JsonFault& fault) {
    if (fault.kind == JsonFault::Kind::CutShort) return "the JSON ends too soon";
    if (fault.kind == JsonFault::Kind::Syntax)
        return "line " + std::to_string(fault.line) + " is not JSON";
    return "it " + fault.text();
}

std::optional<NodeId> idOf(const Json* value) {
    if (!value || !value->is_number()) return {};
    const auto number = value->get<double>();
    if (number != std::floor(number) || std::abs(number) > kLargestId) return {};
    return static_cast<NodeId>(number);
}

/// Empty unless it is a number or a list of them, none larger than `limit`.
std::vector<double> numbersOf(const Json& value, double limit) {
    std::vector<double> numbers;
    if (value.is_object()) return {};
    for (const Json& each : value) {
        if (!each.is_number() || std::abs(each.get<double>()) > limit) return {};
        numbers.push_back(each.get<double>());
    }
    return numbers;
}

Damage readNode(const Json& json, Node& node) {
    const Json* type = memberOf(json, "type");
    if (!type || !type->is_string()) return "has no `type`";
    node.type = type->get<std::string>();
    if (const Json* params = memberOf(json, "params")) {
        if (!params->is_object()) return "has `params` that are not an object";
        for (const auto& [name, value] : params->items()) {
            node.params[name] = numbersOf(value, kLargestParam);
            if (node.params[name].empty()) {
                return "has a parameter `" + name + "` that is not a float or a list of floats";
            }
        }
    }
    if (const Json* inputs = memberOf(json, "inputs")) {
        if (!inputs->is_object()) return "has `inputs` that are not an object";
        for (const auto& [name, value] : inputs->items()) {
            if (value.is_null()) continue;
            const std::optional<NodeId> from = idOf(&value);
            if (!from) return "has an input `" + name + "` that is not a node's id";
            node.inputs[name] = *from;
        }
    }
    if (const Json* position = memberOf(json, "position")) {
        const std::vector<double> point = numbersOf(*position, kFarthestPosition);
        if (point.size() != 2) return "has a `position` that is not two numbers up to a million";
        node.position = {point[0], point[1]};
    }
    return {};
}

Damage readGraph(const Json& json, Graph& graph) {
    const Json* nodes = memberOf(json, "nodes");
    if (!nodes || !nodes->is_array()) return "it has no list of `nodes`";
    for (const Json& entry : *nodes) {
        const std::optional<NodeId> id = idOf(memberOf(entry, "id"));
        if (!id) {
            return "entry " + std::to_string(graph.nodes.size() + 1) +
                   " of `nodes` has no whole number as its `id`";
        }
        const auto [node, isNew] = graph.nodes.try_emplace(*id);
        if (!isNew) return "two nodes have the id " + std::to_string(*id);
        if (const Damage damage = readNode(entry, node->second)) {
            return "node " + std::to_string(*id) + " " + *damage;
        }
    }
    const Json* output = memberOf(json, "output");
    graph.output = idOf(output);
    if (output && !graph.output) return "its `output` is not a node's id";
    return {};
}

Json jsonOfNumbers(std::span<const double> numbers) {
    Json list = Json::array();
    for (const double number : numbers) {
        const bool whole = number == std::floor(number) && std::abs(number) <= kLargestId;
        list.push_back(whole ? Json(static_cast<std::int64_t>(number)) : Json(number));
    }
    return numbers.size() == 1 ? list[0] : list;
}

}  // namespace

ParsedGraph parseGraph(std::string_view text) {
    const auto damaged = [](const std::string& how) {
        return ParsedGraph{{}, "the graph is damaged: " + how};
    };
    Json json;
    if (const JsonFault fault = parseJson(text, json)) return damaged(syntaxError(fault));
    const std::optional<NodeId> version = idOf(memberOf(json, "version"));
    if (!version || *version < 1) return damaged("it has no `version` of 1 or more");
    if (*version > kGraphVersion) {
        return {{},
                "the graph is of version " + std::to_string(*version) +
                    ", which is newer than this Fragscope's version " +
                    std::to_string(kGraphVersion)};
    }
    Graph graph;
    if (const Damage damage = readGraph(json, graph)) return damaged(*damage);
    if (graph.nodes.size() > kMaxGraphNodes) {
        return {{}, "the graph is over the limit of " + std::to_string(kMaxGraphNodes) + " nodes"};
    }
    return {std::move(graph), {}};
}

std::string graphJson(const Graph& graph) {
    std::string text = "{\n  \"version\": " + std::to_string(kGraphVersion) + ",\n  \"output\": " +
                       (graph.output ? std::to_string(*graph.output) : "null") +
                       ",\n  \"nodes\": [";
    const char* separator = "\n";
    for (const auto& [id, node] : graph.nodes) {
        Json params;
        for (const auto& [name, values] : node.params) params[name] = jsonOfNumbers(values);
        text += std::exchange(separator, ",\n");
        text += "    {\"id\": " + std::to_string(id) + ", \"type\": " + Json(node.type).dump();
        if (!params.is_null()) text += ", \"params\": " + params.dump();
        if (!node.inputs.empty()) text += ", \"inputs\": " + Json(node.inputs).dump();
        if (node.position) text += ", \"position\": " + jsonOfNumbers(*node.position).dump();
        text += "}";
    }
    return text + "\n  ]\n}\n";
}

}  // namespace fragscope
