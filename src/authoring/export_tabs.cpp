// The passes as Shadertoy's tabs, each with how to set its channels.

#include <algorithm>

#include "authoring/export_parts.h"
#include "authoring/host_export.h"
#include "hosts/hosts.h"
#include "program/pass.h"

namespace fragscope {
namespace {

constexpr std::size_t kShadertoyBuffers = 4;

using TabNames = std::map<std::string, std::string>;

bool isBufferPass(const ExportedPass& pass) {
    return pass.feed.name != kImagePass && pass.feed.name != kCubePass;
}

bool hasMacroPass(std::span<const ExportedPass> passes) {
    return std::ranges::any_of(
        passes, [](const ExportedPass& pass) { return isMacroPass(pass.feed.name); });
}

/// Whether `pass` is one of glslViewer's and reads the cube map, or the other way round.
bool needsCubeFirst(const ExportedPass& pass) {
    return std::ranges::any_of(pass.feed.samplers, [&](const SamplerFeed& sampler) {
        return pass.feed.name == kCubePass
                   ? isMacroPass(sampler.image)
                   : isMacroPass(pass.feed.name) && sampler.image == kCubePass;
    });
}

std::string refusalOfTabs(std::span<const ExportedPass> passes) {
    const auto count = static_cast<std::size_t>(std::ranges::count_if(passes, isBufferPass));
    if (count > kShadertoyBuffers)
        return "Shadertoy has four buffers, and this shader needs " + std::to_string(count);
    const auto isBackbuffer = [](const ExportedPass& pass) {
        return pass.feed.name == kBackbufferPass;
    };
    if (std::ranges::any_of(passes, isBackbuffer))
        return "Shadertoy's Image cannot read the frame before, as `backbuffer` does; try three.js";
    if (std::ranges::any_of(passes, needsCubeFirst))
        return "Shadertoy runs Cube A after every buffer, and here it runs before glslViewer's";
    return {};
}

/// With glslViewer's passes among them, the buffers are lettered anew, which keeps their order.
TabNames tabNamesOf(std::span<const ExportedPass> passes) {
    const bool letters = hasMacroPass(passes);
    TabNames names;
    std::size_t next = 0;
    for (const ExportedPass& pass : passes) {
        names[pass.feed.name] =
            letters && isBufferPass(pass) ? std::string(kTabPasses.at(next++)) : pass.feed.name;
    }
    return names;
}

/// Empty if there is nothing to set.
std::string channelAdvice(const Export::Binding& channel, const SamplerFeed* sampler,
                          const TabNames& names) {
    const std::string start = "Set `" + channel.name + "` to ";
    const SamplerShape shape = channel.uniform->type.sampler.shape;
    const std::string kind = shape == SamplerShape::Cube     ? "a cube map"
                             : shape == SamplerShape::Volume ? "a volume"
                                                             : "an image";
    if (!sampler || sampler->image.empty())
        return shape == SamplerShape::Flat ? "" : start + kind + ".";
    if (sampler->live && sampler->image == kKeyboardImage) return start + "Keyboard.";

    std::string how(kFilterNames.at(static_cast<std::size_t>(sampler->filter)));
    if (shape != SamplerShape::Cube)
        how.append(", ").append(kWrapNames.at(static_cast<std::size_t>(sampler->wrap[0])));
    if (const auto tab = names.find(sampler->image); tab != names.end())
        return start + tab->second + ": " + how + ".";
    if (shape == SamplerShape::Flat) how += sampler->vflip ? ", VFlip on" : ", VFlip off";
    // It also goes into a comment, which a line break would end.
    std::string image = printable(sampler->image);
    std::ranges::replace(image, '\n', ' ');
    return start + kind + " like `" + image + "`: " + how + ".";
}

/// Moves Common's text out of each pass, if it was rewritten alike for all and they still compile.
/// Returns that text.
std::string takeCommon(std::vector<Export>& codes) {
    std::string common = codes.back().common;
    std::vector<Export> parted = codes;
    for (Export& code : parted) {
        const std::size_t at = code.fragment.find(common);
        if (common.empty() || code.common != common || at == std::string::npos) return {};
        code.fragment.erase(at, common.size());
        code.fragment.erase(0, code.fragment.find_first_not_of('\n'));
        code.header += common;
        if (!strictRefusal(code).empty()) return {};
    }
    codes = std::move(parted);
    return common;
}

std::string textOfTabs(const std::vector<ShadertoyTab>& tabs) {
    std::string text;
    for (const ShadertoyTab& tab : tabs) {
        if (tabs.size() > 1) text += "// ======== " + tab.name + " ========\n";
        for (const std::string& advice : tab.channels) text += "// " + advice + "\n";
        if (tabs.size() > 1 || !tab.channels.empty()) text += '\n';
        text += tab.code;
        if (&tab != &tabs.back() && !text.ends_with("\n\n")) text += '\n';
    }
    return text;
}

void addTabCautions(std::span<const ExportedPass> passes, const TabNames& names,
                    std::vector<std::string>& cautions) {
    for (const ExportedPass& pass : passes) {
        const std::string& tab = names.at(pass.feed.name);
        if (tab != pass.feed.name)
            cautions.push_back("`" + pass.feed.name + "` is " + tab + " there.");
        if (isBufferPass(pass) && (pass.feed.size || pass.feed.scale != 1)) {
            cautions.push_back(tab +
                               " has a size of its own here, and the canvas’s there, so the " +
                               "picture may differ.");
        }
    }
    addSizeCaution(*passes.back().shader, cautions);
}

}  // namespace

HostExport exportShadertoyTabs(std::span<const ExportedPass> passes) {
    if (std::string refusal = refusalOfTabs(passes); !refusal.empty()) return {refusal};
    std::vector<Export> codes;
    for (const ExportedPass& pass : passes) {
        codes.push_back(exportForShadertoy(*pass.shader, pass.inputs()));
        if (codes.back().refusal.empty()) codes.back().refusal = refusalOfBuffers(pass);
        if (!codes.back().refusal.empty()) return {refusalInPass(codes.back(), pass, passes)};
    }

    HostExport whole;
    if (std::string common = takeCommon(codes); !common.empty()) {
        whole.tabs.push_back({std::string(kShadertoy.wrapper->sharedFile), std::move(common)});
    } else if (std::ranges::any_of(codes,
                                   [](const Export& code) { return !code.common.empty(); })) {
        whole.cautions.emplace_back(
            "There is no Common tab: each tab that reads it has its own copy.");
    }
    const TabNames names = tabNamesOf(passes);
    for (std::size_t i = 0; i < passes.size(); ++i) {
        ShadertoyTab tab{names.at(passes[i].feed.name), codes[i].fragment};
        for (const Export::Binding& channel : codes[i].bindings) {
            std::string advice =
                channelAdvice(channel, passes[i].samplerNamed(channel.uniform->name), names);
            if (!advice.empty()) tab.channels.push_back(std::move(advice));
        }
        whole.tabs.push_back(std::move(tab));
        whole.stages.push_back({"", codes[i].header + codes[i].fragment});
    }
    whole.text = textOfTabs(whole.tabs);
    addTabCautions(passes, names, whole.cautions);
    return whole;
}

}  // namespace fragscope
