// workbench.wasm

#include "wasm/port.h"
#include "workbench/web/page.h"

namespace fragscope {

std::unique_ptr<api::Service> makeService() {
    return std::make_unique<api::WorkbenchPage>(GlContext::open);
}

}  // namespace fragscope
