#pragma once

#include <memory>
#include <optional>
#include <string>

#include "api/service.h"
#include "gpu/context.h"
#include "workbench/workbench.h"

namespace fragscope::api {

/// The workbench in a page, which web/workbench drives. Its first request is `start`.
class WorkbenchPage final : public Service, public Host {
public:
    explicit WorkbenchPage(GlContext::Opened (*openContext)(const char* canvas))
        : openContext_(openContext) {}

    [[nodiscard]] static Routes<WorkbenchPage> routes();

    /// Returns why not, if it could not.
    [[nodiscard]] std::optional<Failure> start(const std::string& canvas);
    [[nodiscard]] Workbench& workbench() { return *workbench_; }
    [[nodiscard]] const Workbench& workbench() const { return *workbench_; }
    /// Goes up when the workbench opens something by itself: a lesson or a new graph.
    [[nodiscard]] int opened() const { return opened_; }
    /// What the user has copied since the last call, if anything.
    [[nodiscard]] std::optional<std::string> takeCopied();

    ImGuiKeyChord modifiers = 0;  // As the page last told of them.

private:
    void handle(const std::string& name, const Exchange& exchange) override;
    void documentReplaced() override { ++opened_; }

    GlContext::Opened (*openContext_)(const char* canvas);
    std::unique_ptr<GlContext> context_;
    std::optional<Workbench> workbench_;
    int opened_ = 0;
    std::optional<std::string> copied_;
};

}  // namespace fragscope::api
