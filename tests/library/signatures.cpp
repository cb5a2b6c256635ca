#include "library/signatures.h"

#include <algorithm>
#include <sstream>

#include "glsl/library.h"

namespace fragscope {
namespace {

/// `head` is a definition's first line.
Signature parseHead(std::string head) {
    std::ranges::replace_if(head, [](char c) { return c == '(' || c == ')' || c == ','; }, ' ');
    std::vector<std::string> words;
    std::istringstream stream(head);
    for (std::string word; stream >> word;) {
        if (word != "highp" && word != "{") words.push_back(word);
    }
    Signature signature;
    signature.result = words.at(0);
    signature.name = words.at(1);
    for (std::size_t i = 2; i < words.size(); i += 2) {
        signature.parameterTypes.push_back(words[i]);
        signature.parameterNames.push_back(words.at(i + 1));
    }
    return signature;
}

}  // namespace

std::string Signature::callWith(const std::string& scalar) const {
    std::string text = "float u; int pixel = int(gl_FragCoord.y) * 256 + int(gl_FragCoord.x);\n";
    std::string call = name + "(";
    int count = 0;
    for (const std::string& type : parameterTypes) {
        call += (count == 0 ? "" : ", ") + type + "(";
        const int size = type.find("vec") == std::string::npos ? 1 : type.back() - '0';
        for (int i = 0; i < size; ++i) {
            const std::string index = std::to_string(count++);
            text += "u = hashCell(ivec2(pixel, " + index + ")); float s" + index;
            text += " = " + scalar + ";\n";
            call += i == 0 ? "" : ", ";
            call += type == "uint" ? "9.0 + s" : type == "int" ? "6.0 * s" : "s";
            call += index;
        }
        call += ")";
    }
    call += result == "March" ? ").travelled" : ")";
    const char* padding = result == "vec3" ? ", 0" : result == "vec2" ? ", 0, 0" : "";
    return text + "color = vec4(" + call + padding + ");";
}

std::vector<Signature> librarySignatures() {
    std::vector<Signature> signatures;
    for (const LibraryFile& file : libraryFiles()) {
        std::istringstream lines{std::string(file.text)};
        std::string comment;
        for (std::string line; std::getline(lines, line);) {
            if (line.ends_with(") {") && !line.starts_with(' ')) {
                Signature& signature = signatures.emplace_back(parseHead(line));
                signature.file = file.name;
                signature.comment = comment;
            }
            comment = line.starts_with("//") ? comment + line + '\n' : "";
        }
    }
    return signatures;
}

}  // namespace fragscope
