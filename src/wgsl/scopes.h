#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

namespace fragscope::wgsl {

/// Names in nested scopes, each found in constant time.
template <class Meant>
class NameScopes {
public:
    void push() { starts_.push_back(entries_.size()); }
    void pop() {
        for (; entries_.size() > starts_.back(); entries_.pop_back())
            latest_[entries_.back().name] = entries_.back().hides;
        starts_.pop_back();
    }

    void bind(std::string_view name, Meant* meant) {
        std::size_t& latest = latest_[name];
        entries_.push_back({name, meant, latest});
        latest = entries_.size();
    }

    /// Null if there is none. With `inThisScope`, those of outer scopes do not count.
    [[nodiscard]] Meant* find(std::string_view name, bool inThisScope = false) const {
        const auto found = latest_.find(name);
        const std::size_t floor = inThisScope ? starts_.back() : 0;
        return found != latest_.end() && found->second > floor ? entries_[found->second - 1].meant
                                                               : nullptr;
    }

    struct Entry {
        std::string_view name;
        Meant* meant = nullptr;
        std::size_t hides = 0;
    };
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

private:
    std::vector<Entry> entries_;
    std::vector<std::size_t> starts_{0};
    std::unordered_map<std::string_view, std::size_t> latest_;  // Counted from 1.
};

}  // namespace fragscope::wgsl
