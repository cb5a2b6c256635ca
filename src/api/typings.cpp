#ifndef __EMSCRIPTEN__

#include "api/typings.h"

#include <boost/core/demangle.hpp>
#include <nlohmann/json.hpp>

namespace fragscope::api {

std::string Typings::declareInterface(const std::string& name,
                                      std::span<const std::string> members) {
    std::string body;
    for (const std::string& member : members) body += "  " + member + ";\n";
    return declare(name, "interface " + name + " {\n" + body + "}");
}

std::string Typings::entryOf(const std::string& request, bool question, bool fails,
                             const std::string& reply) {
    return "{ " + (request.empty() ? "" : "request: " + request + "; ") +
           (question ? "question: true; " : "") + (fails ? "fails: true; " : "") +
           "reply: " + reply + " }";
}

std::string Typings::text() const {
    std::string text;
    for (const auto& [name, declaration] : declarations_) text += "\nexport " + declaration + "\n";
    return text;
}

std::string Typings::unqualifiedName(const std::type_info& type) {
    const std::string qualified = boost::core::demangle(type.name());
    return qualified.substr(qualified.rfind(':') + 1);
}

std::string Typings::arrayOf(const std::string& element) {
    return element.find('|') == std::string::npos ? element + "[]" : "(" + element + ")[]";
}

std::string Typings::tupleOf(const std::string& element, std::size_t length) {
    std::string text = "[" + element;
    for (std::size_t i = 1; i < length; ++i) text += ", " + element;
    return text + "]";
}

std::string Typings::jsonOf(void (*write)(const Writer&, void*), void* value) {
    nlohmann::ordered_json json;
    std::vector<Bytes> attachments;
    write(Writer(json, attachments), value);
    return json.dump(2);
}

std::string Typings::declareEnum(const std::string& name,
                                 std::span<const std::string_view> enumerators) {
    std::string choices;
    for (const std::string_view enumerator : enumerators) {
        choices += (choices.empty() ? "'" : " | '") + spellingOf(enumerator) + "'";
    }
    return declare(name, "type " + name + " = " + choices + ";");
}

std::string Typings::declare(const std::string& name, const std::string& declaration) {
    if (declarations_.emplace(name, declaration).first->second != declaration) {
        clashes_.push_back(name);
    }
    return name;
}

}  // namespace fragscope::api

#endif
