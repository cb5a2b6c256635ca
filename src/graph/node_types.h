#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace fragscope {

/// What a wire carries. Both are functions of position.
enum class Signal : std::uint8_t { Distance, Color };

enum class NodeCategory : std::uint8_t { Shape, Combine, Transform, Modify, Paint };

enum class ParamKind : std::uint8_t { Number, Count, Vector, Color };

struct ParamSpec {
    std::string_view name;
    ParamKind kind = ParamKind::Number;
    std::array<double, 4> initial{};
    double low = 0;  // Of its slider. A file may go beyond.
    double high = 1;

    [[nodiscard]] std::size_t size() const {
        return kind == ParamKind::Color ? 4 : kind == ParamKind::Vector ? 2 : 1;
    }
};

struct InputSpec {
    std::string_view name;
    Signal signal = Signal::Distance;
};

struct NodeType {
    std::string_view name;  // In files, and with a number after it in code. It ends in no digit.
    NodeCategory category = NodeCategory::Shape;
    std::string_view title;
    std::string_view summary;
    std::vector<InputSpec> inputs;
    std::vector<ParamSpec> params;
    /// What its function returns, in terms of the inputs and the parameters. A Shape's and a
    /// Transform's also have the position `p`, and a Transform's is the position for its input.
    std::string_view expression;
    /// For a Transform that changes lengths: the parameter that its input's distance grows by.
    std::string_view lengthFactor{};

    [[nodiscard]] Signal result() const {
        return category == NodeCategory::Paint ? Signal::Color : Signal::Distance;
    }
    /// Its expression then also has `pixel`, the size of one.
    [[nodiscard]] bool paintsShape() const {
        return category == NodeCategory::Paint && inputs[0].signal == Signal::Distance;
    }
    [[nodiscard]] const ParamSpec* findParam(std::string_view param) const;
};

/// Every Shape has this parameter, which dragging it in the picture changes.
inline constexpr std::string_view kCenterParam = "center";

/// By category.
[[nodiscard]] std::span<const NodeType> nodeTypes();
[[nodiscard]] const NodeType* findNodeType(std::string_view name);
/// The types that match a few typed letters, best first.
[[nodiscard]] std::vector<const NodeType*> searchNodeTypes(std::string_view query);
[[nodiscard]] std::string_view categoryName(NodeCategory category);

}  // namespace fragscope
