#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "instrument/instrument.h"
#include "instrument/spelling.h"

namespace fragscope {

/// Writes the code that a picture or a trace adds to a stage. What it adds are expressions, so that
/// the author's expressions stay whole and run in the driver's own order.
///
/// In a picture, functions get a last parameter, `fs_at`, which holds a hash of the call path and a
/// count of the pins met so far.
class SiteRecorder {
public:
    SiteRecorder(const Program& program, const InstrumentRequest& request, GlslSpelling& spelling);

    [[nodiscard]] bool wants(SiteId site) const;
    /// Whether it matters that no expression is evaluated twice.
    [[nodiscard]] bool countsEachRun() const { return request_.kind == Instrumentation::Trace; }
    /// Whether a picture's site can run, but was given to neither `record` nor `tap`.
    [[nodiscard]] bool missed() const;

    /// A boolean expression that records the value called `name`, which it may spell many times.
    [[nodiscard, gnu::abi_tag("deferred")]] std::string record(SiteId site, std::string_view name);
    /// The same for a site that names its variable, or has no value.
    [[nodiscard, gnu::abi_tag("deferred")]] std::string recordVariable(SiteId site);
    /// The place of a store's Part site, if it has one and that is wanted.
    [[nodiscard]] const Expr* wantedPartOf(SiteId store) const;
    [[nodiscard]] std::string recordPartOf(SiteId store, std::string_view name);
    /// `value`, evaluated once and recorded if the site is wanted.
    [[nodiscard]] std::string tap(SiteId site, std::string value);
    /// `value`, evaluated before the boolean expression `records`.
    [[nodiscard, gnu::abi_tag("deferred")]] std::string then(const Type& type,
                                                             std::string_view value,
                                                             std::string_view records);

    /// The declaration of `fs_at`, if this function takes it.
    [[nodiscard]] std::string_view parameterOf(const Function& function) const;
    /// What a call passes as `fs_at`, if anything.
    [[nodiscard]] std::string argumentOf(const Expr& call) const;

    /// Returns the name of a `uint` that must count the loop's iterations, if one is needed.
    [[nodiscard]] std::string enterLoop(SiteId loop);
    /// What a loop's body begins with.
    [[nodiscard]] std::string_view iterationStart() const;
    void leaveLoop();

    /// Whether it is for a picture or a trace. If not, it adds nothing.
    [[nodiscard]] bool records() const {
        return request_.kind == Instrumentation::Trace || request_.kind == Instrumentation::Picture;
    }
    /// What comes before the author's code, if it `records`.
    [[nodiscard, gnu::abi_tag("deferred")]] std::string prelude() const;

private:
    [[nodiscard, gnu::abi_tag("deferred")]] std::string tapWanted(SiteId site,
                                                                  std::string_view value);
    [[gnu::abi_tag("deferred")]] void findPlaces();
    [[nodiscard]] std::string place(SiteId site) const;
    [[nodiscard, gnu::abi_tag("deferred")]] std::string recordAt(std::string_view at,
                                                                 const Site& site,
                                                                 std::string_view name) const;

    const Program& program_;
    InstrumentRequest request_;
    GlslSpelling& spelling_;
    std::vector<bool> traced_;         // By site.
    std::vector<bool> takesPlace_;     // By function.
    std::vector<std::string> places_;  // One for the function and each loop that is open.
    bool recorded_ = false;
};

}  // namespace fragscope
