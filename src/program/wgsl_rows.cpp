#include "program/wgsl_rows.h"

#include <algorithm>

#include "program/wgsl_textures.h"

namespace fragscope::wgsl {
namespace {

void replaceEvery(std::string& text, std::string_view old, std::string_view fresh) {
    for (std::size_t at = text.find(old); at != text.npos; at = text.find(old, at + fresh.size()))
        text.replace(at, old.size(), fresh);
}

std::string writeByComponent(const Expr& call, std::string& /*name*/) {
    std::string body;
    for (std::size_t at = 0; at < call.type.rows; ++at) {
        std::string one(call.overload->builtin().inEs300);
        for (const Overload::Parameter& parameter : call.overload->parameters) {
            const std::string name(parameter.name);
            replaceEvery(one, "$" + name, parameter.type.rows > 1 ? name + "." + "xyzw"[at] : name);
        }
        body += (at > 0 ? ", " : "") + one;
    }
    replaceEvery(body, "Scalar", Type::of(call.type.base).name());
    return "return " + call.type.name() + "(" + body + ");";
}

}  // namespace

[[gnu::noinline]] std::span<const Builtin> builtinRows() {
    static const RowList kList = [] {
        RowList list;
        addNumericRows(list);
        addBitRows(list);
        addOperatorRows(list);
        for (Builtin row : textureRows()) {
            row.signatures = list.spelt(row.name, row.signatures);
            list.rows.push_back(row);
        }
        return list;
    }();
    return kList.rows;
}

[[gnu::noinline]] std::optional<BuiltinId> rowNamed(std::string_view name) {
    const std::span<const Builtin> rows = builtinRows();
    auto found = std::ranges::find(rows, name, &Builtin::name);
    if (found == rows.end()) found = std::ranges::find(rows, name, &Builtin::modernName);
    if (found == rows.end()) return std::nullopt;
    return static_cast<BuiltinId>(allBuiltins().size() + desktopBuiltins().size() +
                                  (found - rows.begin()));
}

const Builtin& glslRow(std::string_view name) {
    const std::span<const Builtin> inEs = allBuiltins();
    const auto found = std::ranges::find(inEs, name, &Builtin::name);
    return found != inEs.end() ? *found
                               : *std::ranges::find(desktopBuiltins(), name, &Builtin::name);
}

std::string returningWithin(std::string_view glslName, std::string_view before,
                            std::string_view after) {
    constexpr std::string_view kReturn = "return ";
    std::string body(glslRow(glslName).inEs300);
    body.insert(body.size() - 1, after);
    return body.insert(body.rfind(kReturn) + kReturn.size(), before);
}

std::string_view RowList::spelt(std::string_view name, std::string_view signatures) {
    if (signatures.empty()) return {};
    const std::string head = "fn " + std::string(name);
    std::string text = head + std::string(signatures);
    replaceEvery(text, "; ", "; " + head);
    return kept(std::move(text));
}

Builtin& RowList::add(std::string_view name, std::string_view signatures, std::string_view help,
                      void (*expand)(Expansion&), std::string inEs300, const Behavior& behavior) {
    rows.push_back({name, spelt(name, signatures), help, expand, kEs300, behavior});
    return computedAs(std::move(inEs300));
}

Builtin& RowList::computedAs(std::string inEs300) {
    Builtin& row = rows.back();
    row.writeEs300 = inEs300.find('$') == inEs300.npos ? nullptr : writeByComponent;
    row.inEs300 = kept(std::move(inEs300));
    return row;
}

Builtin& RowList::borrow(std::string_view name, std::string_view signatures,
                         std::string_view glslName, std::string_view help) {
    Builtin& row = rows.emplace_back(glslRow(glslName.empty() ? name : glslName));
    if (row.inEs300.empty()) row.modernName = glslName;
    row.name = name;
    row.signatures = spelt(name, signatures);
    if (!help.empty()) row.help = help;
    return row;
}

Builtin& RowList::vary(std::string_view modernName, std::string inEs300) {
    Builtin row = rows.back();
    row.signatures = {};
    row.modernName = modernName;
    rows.push_back(row);
    return computedAs(std::move(inEs300));
}

}  // namespace fragscope::wgsl
