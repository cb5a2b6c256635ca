#include "wgsl/module_reading.h"

#include "wgsl/validation.h"

namespace fragscope::wgsl {
namespace {

std::unique_ptr<Program> emptyProgramFor(Stage stage) {
    auto program = std::make_unique<Program>();
    program->stage = stage;
    program->dialect = Dialect::Wgsl;
    program->rules = kWgslRules;
    return program;
}

}  // namespace

ModuleReading::ModuleReading(const syntax::Module& module, WgslFiles& files, Stage stage,
                             bool isFirst)
    : program(emptyProgramFor(stage)), checker(module, files, *program) {
    Reporter& reporter = files.reporter;
    if (reporter.stopped() || (isFirst && refuseCompute(module, reporter))) return;
    // The first reading has said all that there is to say.
    std::vector<Diagnostic> said;
    if (!isFirst) said = reporter.diagnostics();
    checker.checkModule();
    if (isFirst && !reporter.stopped()) validate(checker);
    if (!isFirst && !reporter.failed()) reporter.diagnostics() = std::move(said);
}

TextReading::TextReading(const Sources& sources) : files(sources) {
    if (const auto file = files.open(sources.main, {})) files.read(*file, module);
    reading.emplace(module, files, Stage::Fragment);
}

}  // namespace fragscope::wgsl
