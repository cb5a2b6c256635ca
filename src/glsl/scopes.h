#pragma once

#include <span>
#include <vector>

#include "glsl/token.h"
#include "program/program.h"

namespace fragscope {

/// What a name stands for.
struct Binding {
    enum class Kind : std::uint8_t {
        Broken,  // Its declaration had an error, so its uses report nothing more.
        Variable,
        Struct,
        Function,  // All of its overloads.
        Block,
        Precision,  // A default precision, under the name of its type.
    };

    Kind kind = Kind::Broken;
    Precision precision = Precision::None;
    Symbol name{};
    Span span;
    Variable* variable = nullptr;
    const StructType* structure = nullptr;
    std::uint32_t shadowed = 0;  // The binding that this hides, counted from 1.
};

/// The names in sight. Every operation takes constant time for each binding.
class Scopes {
public:
    void push() { starts_.push_back(bindings_.size()); }
    void pop() {
        for (; bindings_.size() > starts_.back(); bindings_.pop_back()) {
            innermost_[bindings_.back().name] = bindings_.back().shadowed;
        }
        starts_.pop_back();
    }
    [[nodiscard]] bool atFileScope() const { return starts_.empty(); }

    void bind(Binding binding) {
        const std::uint32_t index = binding.name;
        if (index >= innermost_.size()) innermost_.resize(index + 1);
        binding.shadowed = innermost_[index];
        bindings_.push_back(binding);
        innermost_[index] = bindings_.size();
    }

    /// Null if there is none. Valid until the next `bind`.
    [[nodiscard]] const Binding* find(Symbol name) const {
        const std::uint32_t index = name;
        if (index >= innermost_.size() || innermost_[index] == 0) return nullptr;
        return &bindings_[innermost_[index] - 1];
    }
    [[nodiscard]] const Binding* findInThisScope(Symbol name) const {
        const Binding* binding = find(name);
        return binding && (atFileScope() || innermost_[name] > starts_.back()) ? binding : nullptr;
    }
    [[nodiscard]] std::span<const Binding> all() const { return bindings_; }

private:
    std::vector<Binding> bindings_;
    std::vector<std::uint32_t> innermost_;  // By symbol, counted from 1.
    std::vector<std::uint32_t> starts_;
};

}  // namespace fragscope
