#pragma once

#include <string>
#include <utility>
#include <vector>

#include "instrument/print_half.h"
#include "instrument/recorder.h"
#include "instrument/spelling.h"
#include "instrument/workload.h"

namespace fragscope {

/// Prints expressions. A call of a `void` function is a `bool`, since WebGL allows nothing to be
/// wrapped round a `void`.
class ExprPrinter {
public:
    ExprPrinter(GlslSpelling& spelling, SiteRecorder& recorder, HalfPrinter& half)
        : spelling_(spelling), recorder_(recorder), half_(half) {}

    /// Safe anywhere: it is in brackets unless it binds tightest.
    [[nodiscard]] std::string operand(const Expr& expr);
    /// For a statement or between brackets.
    [[nodiscard]] std::string whole(const Expr& expr);
    /// With nothing recorded, so that a constant expression stays one.
    [[nodiscard]] std::string unrecorded(const Expr& expr);

private:
    [[nodiscard]] bool wants(SiteId site) const { return !muted_ && recorder_.wants(site); }
    std::string untapped(const Expr& expr);
    std::string chain(const Expr& last);
    /// What evaluates `value`, and can go before a comma.
    std::string dropped(const Type& type, std::string value);
    /// `first , value`, where `type` is the value's.
    std::string sequence(std::string first, const Type& type, std::string_view value);
    /// What becomes of an index that is not a constant. To spell a place again after storing to
    /// it, its indices are kept, since they may have effects or have changed by then.
    enum class Indices : std::uint8_t { Computed, Keeping, Kept };
    std::string access(const Expr& expr, std::string base, Indices indices = Indices::Computed);
    std::string place(const Expr& expr, Indices indices);
    std::string target(const Expr& expr, SiteId store);
    std::string narrowed(const Expr& store, const Expr& target, std::string text);
    std::string readOfTarget(const Expr& expr);
    std::string write(const Expr& expr);
    std::string call(const Expr& expr);
    std::string callWithEachSampler(const Expr& expr, const Expr& index);
    const Expr* openSamplerIndex(const Expr& call) const;
    std::string afterWrites(const Expr& expr, std::string text);

    GlslSpelling& spelling_;
    SiteRecorder& recorder_;
    HalfPrinter& half_;
    bool muted_ = false;
    std::vector<std::pair<const Expr*, std::uint32_t>> fixedIndices_;
};

/// Prints statements and functions. It relies on `int fs_fuel` and the functions `fs_go(bool)` and
/// `fs_discard()`.
class StmtPrinter {
public:
    StmtPrinter(GlslSpelling& spelling, SiteRecorder& recorder, const Workload& workload, bool half)
        : spelling_(spelling),
          recorder_(recorder),
          workload_(workload),
          half_(spelling, half),
          exprs_(spelling, recorder, half_) {}

    [[nodiscard]] std::string function(const Function& function);

    struct Global {
        std::string declaration;
        std::string initialization;  // For `main`: GLSL ES allows only constants at file scope.
    };
    [[nodiscard]] Global global(const Stmt& declare);

private:
    /// Those inside the innermost loop.
    struct OpenSwitches {
        int depth = 0;
        bool continues = false;  // `fs_continues` may have been set.
    };

    void statement(const Stmt& stmt);
    void braced(const Stmt& stmt);
    void loop(const Stmt& stmt);
    void forLoop(const Stmt& stmt, std::string test);
    void leave(const Stmt& stmt);
    void selection(const Stmt& stmt);
    /// For a list of statements whose variables must be in scope before it starts.
    void declareAhead(const Stmt& list);
    void runDeclaredAhead(const Stmt& list);
    void cases(const Stmt& stmt, std::string_view tested);
    void record(SiteId site);
    std::string initialValue(const Stmt& declare);
    std::string constant(const Stmt& declare);
    void recordConstant(const Stmt& declare);

    GlslSpelling& spelling_;
    SiteRecorder& recorder_;
    const Workload& workload_;
    HalfPrinter half_;
    ExprPrinter exprs_;
    const Function* function_ = nullptr;
    OpenSwitches switches_;
    std::string text_;
};

}  // namespace fragscope
