// Makes web/api/protocol.ts, and fails if the one in the repository differs. To bring it up to
// date:
//
//     ninja -C build/dev api_test && FRAGSCOPE_REWRITE=1 build/dev/api_test
//     --gtest_filter='Protocol.*'

#include <cstdlib>
#include <fstream>
#include <set>

#include "api/exporter.h"
#include "api/file_sorting.h"
#include "api/image_decoder.h"
#include "api/inspection.h"
#include "api/mesh_decoder.h"
#include "draw/builtin_images.h"
#include "script.h"
#include "support/files.h"
#include "workbench/web/page.h"

namespace fragscope::api {
namespace {

constexpr const char* kProtocolHeading =
    "// Generated from the structs of src/api and src/workbench/web, whose comments say what the\n"
    "// members mean. Do not edit it: tests/api/typings_test.cpp tells how to make it again.\n";

template <typename List>
void declareRequests(Typings& typings, const std::string& name, const List& routes) {
    std::vector<std::string> members;
    std::set<std::string_view> names;
    for (const auto& each : routes) {
        EXPECT_TRUE(names.insert(each.name).second) << "two requests are called " << each.name;
        members.push_back(std::string(each.name) + ": " + each.describe(typings));
    }
    typings.declareInterface(name, members);
}

template <typename Enum>
std::vector<Enum> allOf() {
    constexpr auto kValues = magic_enum::enum_values<Enum>();
    return {kValues.begin(), kValues.end()};
}

std::vector<std::string> textureOptions() {
    std::vector<std::string> words;
    const auto add = [&](const auto& names) {
        words.insert(words.end(), names.begin(), names.end());
    };
    add(kFilterNames);
    add(kWrapNames);
    add(kFlipNames);
    add(kFormatNames);
    add(kChannelNames);
    for (const std::string_view wrap : kWrapNames) {
        for (const std::string_view axis : kAxisSuffixes)
            words.push_back(std::string(wrap).append(axis));
    }
    return words;
}

void declareConstants(Typings& typings) {
    std::vector<std::string_view> settings;
    std::vector<std::string_view> feeding;
    for (const SettingRow& row : settingRows()) {
        settings.push_back(row.name);
        if (row.feedsShader) feeding.push_back(row.name);
    }
    typings.declareConstant("SETTING_NAMES", settings);
    typings.declareConstant("FEEDING_SETTINGS", feeding);
    typings.declareConstant("TOOLS", offeredTools());
    typings.declareConstant("FILTERS", allOf<Filter>());
    typings.declareConstant("WRAPS", allOf<Wrap>());
    typings.declareConstant("TEXTURE_OPTIONS", textureOptions());
    std::map<std::string, SamplerShape> images;
    for (const BuiltinImage& image : builtinImages()) images[image.name] = image.shape;
    typings.declareConstant("BUILTIN_IMAGES", images);
    typings.declareConstant("BUILTIN_MESHES", kBuiltinMeshes);
    typings.declareConstant("CHART_HEIGHT", kChartHeight);
    typings.declareConstant("FILE_START_BYTES", kFileStartBytes);
}

TEST(Protocol, TheTypeScriptIsUpToDate) {
    Typings typings;
    declareRequests(typings, "EngineRequests", Engine::routes());
    declareRequests(typings, "FigureRequests", Engine::figureRoutes());
    declareRequests(typings, "ExporterRequests", Exporter::routes());
    declareRequests(typings, "ImageDecoderRequests", ImageDecoder::routes());
    declareRequests(typings, "MeshDecoderRequests", MeshDecoder::routes());
    declareRequests(typings, "WorkbenchRequests", WorkbenchPage::routes());
    static_cast<void>(typings.typeOf<Failure>());
    declareConstants(typings);
    ASSERT_EQ(typings.clashes(), std::vector<std::string>()) << "rename one of each pair";

    const std::string fresh = kProtocolHeading + typings.text();
    const std::filesystem::path path = repositoryPath("web/api/protocol.ts");
    if (std::getenv("FRAGSCOPE_REWRITE")) std::ofstream(path) << fresh;
    EXPECT_TRUE(readWholeFile(path) == fresh)
        << path << " is stale. Run this test with FRAGSCOPE_REWRITE=1 to write it again.";
}

}  // namespace
}  // namespace fragscope::api
