#include "hosts/supply.h"

namespace fragscope {
inline namespace deferred {

Diagnostic noteOfHost(const ShaderHost& host, const std::string& summary) {
    std::string message = "this is read as code for " + std::string(host.name);
    if (!summary.empty()) message += ", which supplies " + summary;
    return {Severity::Note, {}, std::move(message)};
}

Annotation standInImage(std::string image, std::string replaces, std::vector<std::string> options) {
    return {.texture = std::move(image),
            .textureOptions = std::move(options),
            .standsIn = true,
            .replaces = std::move(replaces)};
}

void supplyStandIns(const HostClues& clues, std::initializer_list<StandInValue> values,
                    HostSupply& supply) {
    std::string names;
    for (const auto& [name, numbers] : values) {
        supply.annotations[std::string(name)] = {
            .description = "A stand-in for what " + std::string(supply.host->name) + " would feed.",
            .defaults = numbers,
            .standsIn = true};
        if (clues.fragment.declaresGlobally({name}) || clues.vertex.declaresGlobally({name}))
            names.append(names.empty() ? "" : ", ").append(name);
    }
    if (!names.empty()) supply.summary += "; there are stand-ins for " + names;
}

}  // namespace deferred
}  // namespace fragscope
