// What a stage declares outside its functions, and the order in which it is all written.

#include "translate/stage_writer.h"

#include <algorithm>

namespace fragscope::wgsl {
namespace {

/// In scalars. A constant that WGSL cannot work out is written as its value, up to this size.
constexpr std::uint32_t kLargestFoldedConstant = 16;

Span startOf(Span span) { return {span.file, span.begin, span.begin + 1}; }

}  // namespace

ModulePlan::ModulePlan(const Shader& source, const Inputs& values,
                       std::map<std::string, int>& numbers, bool asOneText)
    : shader(source), inputs(values), isOneText(asOneText), bindingNumbers(numbers) {
    for (const SourceFile& file : source.files)
        files.add(std::to_string(files.files.size()), file.text(), FileRole::Hidden);
}

StageWriter::StageWriter(ModulePlan& plan, const Program& program, ModuleNames& names)
    : BodyWriter(plan.shader, program, names, plan),
      ownFile(program.stage == Stage::Vertex ? plan.shader.vertexFile : plan.shader.fragmentFile),
      plan_(plan),
      macros_(findMacroConstants(program, plan.files)) {
    findNeeds();
    renameNamesakes();
    listUniforms();
    listPorts();
    listMacros();
    listGlobals();
    for (const StructType& type : program.structs) listStruct(type);
    for (const Function& each : program.functions) {
        if (!functions_.contains(&each)) continue;
        const auto write = [this, &each] {
            &each == program_.main ? writeEntry() : function(each);
        };
        items_.push_back({startOf(each.span), names.of(each), write, true});
    }
    std::ranges::stable_sort(items_, {}, [&](const Item& item) {
        return std::tuple(rankOfFile(item.span.file), item.span.file, item.span.begin);
    });

    const auto first = std::ranges::find_if(
        items_, [&](const Item& item) { return item.span.file == ownFile && item.span.end > 0; });
    if (first != items_.end()) pageOf(ownFile).reachHeading(first->span);
    headingLines = pageOf(ownFile).lines.size();
    for (const Item& item : items_) writeItem(item);
    for (auto& [file, page] : pages) page.finish(keepsUnused({file}));
}

int StageWriter::rankOfFile(std::uint32_t file) const {
    if (file == ownFile) return 3;
    return file == program_.main->span.file ? 4 : 2 - static_cast<int>(roleOf({file}));
}

bool StageWriter::keepsUnused(Span span) const {
    const SourceFile& file = shader_.files[span.file];
    return file.role() == FileRole::Author || (file.role() == FileRole::Library &&
                                               !plan_.isOneText && !isHostLibraryFile(file.name()));
}

Page& StageWriter::pageOf(std::uint32_t file) {
    // The other stage's page has them already.
    const bool isRepeat =
        plan_.isOneText && program_.stage == Stage::Vertex && plan_.fragmentFiles.contains(file);
    if (program_.stage == Stage::Fragment) plan_.fragmentFiles.insert(file);
    const bool hasComments = roleOf({file}) != FileRole::Hidden && !isRepeat;
    if (const auto found = pages.find(file); found != pages.end()) return found->second;
    return pages
        .try_emplace(file, shader_.files[file], file,
                     hasComments ? plan_.files.commentsOf(file) : std::span<const Comment>())
        .first->second;
}

void StageWriter::need(const Type& type) {
    if (!type.structure || !structs_.insert(type.structure).second) return;
    for (const StructType::Member& member : type.structure->members) need(member.type);
}

void StageWriter::need(const Expr& root) {
    forEachExpr(root, [&](const Expr& expr) {
        need(expr.type);
        if (expr.variable && !expr.variable->function) globals_.insert(expr.variable);
        if (const auto use = macros_.uses.find(&expr); use != macros_.uses.end())
            usedMacros_.insert(use->second);
    });
}

void StageWriter::findNeeds() {
    std::vector<const Function*> left = program_.reachable;
    for (const Function& function : program_.functions) {
        if (effects_.isDefined(function) && keepsUnused(function.span)) left.push_back(&function);
    }
    while (!left.empty()) {
        const Function& function = *left.back();
        left.pop_back();
        if (!functions_.insert(&function).second) continue;
        left.insert(left.end(), function.callees.begin(), function.callees.end());
        need(function.result);
        for (const Variable* parameter : function.parameters) need(parameter->type);
        forEachStmt(*function.body, [&](const Stmt& stmt) {
            if (stmt.variable) need(stmt.variable->type);
            if (stmt.expr) need(*stmt.expr);
            if (stmt.step) need(*stmt.step);
        });
    }
    for (auto global = program_.globals.rbegin(); global != program_.globals.rend(); ++global) {
        const Stmt& stmt = **global;
        if (keepsUnused(stmt.span) || (stmt.expr && stmt.expr->hasEffects))
            globals_.insert(stmt.variable);
        if (!globals_.contains(stmt.variable)) continue;
        need(stmt.variable->type);
        if (stmt.expr) need(*stmt.expr);
    }
}

/// A `return` now names what its function gives, and `main` declares the stage's inputs itself.
void StageWriter::renameNamesakes() {
    std::set<std::string> ports;
    for (const Variable& variable : program_.variables) {
        if (variable.storage == Storage::Input || variable.storage == Storage::Output)
            ports.insert(names_.of(variable));
    }
    for (const Variable& variable : program_.variables) {
        if (variable.storage != Storage::Local || !variable.function) continue;
        const Variable* returned = returnedParameter(*variable.function);
        if (returned ? returned->name == variable.name
                     : variable.function == program_.main && ports.contains(names_.of(variable))) {
            names_.rename(variable, names_.fresh(names_.of(variable)));
        }
    }
}

void StageWriter::listMacros() {
    std::map<const MacroConstant*, std::string> named;
    for (const MacroConstant& macro : macros_.all) {
        if (!usedMacros_.contains(&macro)) continue;
        const std::string name = named[&macro] = names_.ofMacro(macro.name, macro.definition);
        Span place = macro.definition;
        for (const Function* function : functions_) {
            if (encloses(function->span, macro.definition)) place = startOf(function->span);
        }
        const auto write = [this, &macro, name, place] {
            const Expr& source = *macro.value;
            Code code;
            if (!apart([&] { code = spelledOut(source); }).empty() || !code.isConst)
                code = literal(source.type, source.constant);
            const std::string type = code.abstract ? ": " + names_.of(source.type) : "";
            page_->add("const " + name + type + " = " + code.text + ";",
                       place == macro.definition ? place : Span());
        };
        items_.push_back({place, name, write});
    }
    for (const auto& [use, macro] : macros_.uses) {
        if (named.contains(macro)) macroNames_[use] = named[macro];
    }
}

void StageWriter::listGlobals() {
    for (const Stmt* stmt : program_.globals) {
        const Variable& variable = *stmt->variable;
        if (!globals_.contains(&variable)) continue;
        const std::string name = names_.of(variable);
        const std::string typed = name + ": " + names_.of(variable.type);
        Code code;
        Lines before = apart([&] { code = stmt->expr ? value(*stmt->expr) : code; });
        const bool folds = variable.isConst && !variable.constant.empty() &&
                           variable.constant.size() <= kLargestFoldedConstant &&
                           isFinite(variable.type, variable.constant);
        if (folds && (!code.isConst || !before.empty())) {
            code = literal(variable.type, variable.constant);
            before.clear();
        }
        std::string text = "var<private> " + typed;
        if (code.isConst && before.empty()) {
            if (variable.isConst) constants_.insert(&variable);
            if (variable.isConst) text = "const " + (code.abstract ? typed : name);
            text += " = " + code.text;
        } else if (stmt->expr) {
            std::ranges::move(before, std::back_inserter(startUp_));
            startUp_.push_back(name + " = " + code.text + ";");
        }
        items_.push_back(
            {stmt->span, name, [this, text, stmt] { page_->add(text + ";", stmt->span); }});
    }
}

void StageWriter::listStruct(const StructType& type) {
    const Span first = type.members[0].span;
    if (!structs_.contains(&type) && (roleOf(first) != FileRole::Author || first == Span())) return;
    // One that a function declares goes above that, and leaves its comments there.
    Span place = first == Span() ? Span{ownFile} : first;
    for (const Function* function : functions_) {
        if (encloses(function->span, first)) place = startOf(function->span);
    }
    const bool isInPlace = place == first;
    const std::string& text = shader_.files[place.file].text();
    if (const std::size_t start = text.rfind("struct", place.begin);
        isInPlace && start != text.npos && text.find_first_of(";}", start) > place.begin)
        place = {place.file, static_cast<std::uint32_t>(start),
                 static_cast<std::uint32_t>(start + 1)};
    const std::string name = names_.of(Type{.base = Base::Struct, .structure = &type});
    const auto write = [this, &type, name, place, isInPlace] {
        page_->open("struct " + name, isInPlace ? place : Span());
        for (const StructType::Member& member : type.members) {
            if (member.type.base == Base::Sampler)
                refuse("a struct of WGSL's cannot hold a texture, as `" + name + "` does");
            const std::string held =
                inBuffers_.contains(&type) ? bufferTypeOf(member.type) : names_.of(member.type);
            page_->add(ModuleNames::member(member.name) + ": " + held + ",",
                       isInPlace ? member.span : Span());
        }
        page_->close({});
    };
    items_.push_back({place, name, write, true});
}

void StageWriter::writeItem(const Item& item) {
    page_ = &pageOf(item.span.file);
    if (!keepsUnused(item.span)) page_->skipTo(item.span);
    if (item.standsApart) page_->gap();
    page_->reach(item.span);
    const std::size_t start = page_->lines.size();
    item.write();
    page_->finish();
    std::string code;
    for (const WrittenLine& line : std::span(page_->lines).subspan(start)) {
        for (const char c : line.text.substr(0, line.text.find("//")))
            code += c == ' ' ? "" : std::string(1, c);
    }
    if (item.standsApart) page_->gap();
    if (!plan_.isOneText) return;
    const auto [entry, isNew] = plan_.declarations.try_emplace(item.name, code);
    plan_.hasClash |= entry->second != code;
    if (!isNew) page_->lines.resize(start);
}

}  // namespace fragscope::wgsl
