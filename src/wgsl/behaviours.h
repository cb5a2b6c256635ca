#pragma once

// The ways in which a statement can end, as the specification's behaviour analysis finds them. It
// never looks at a condition's value.

#include <unordered_map>

#include "wgsl/syntax.h"

namespace fragscope::wgsl {

enum Ending : std::uint8_t { kGoesOn = 1, kBreaks = 2, kContinues = 4, kReturns = 8 };

class Behaviours {
public:
    /// Its Endings. A null statement goes on.
    unsigned of(const syntax::Stmt* stmt);

private:
    unsigned workOut(const syntax::Stmt& stmt);

    std::unordered_map<const syntax::Stmt*, unsigned> known_;
};

}  // namespace fragscope::wgsl
