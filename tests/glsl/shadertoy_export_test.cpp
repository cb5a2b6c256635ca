#include "hosts/shadertoy_export.h"
#include "languages/check.h"

#include "glsl/fixture.h"
#include "support/files.h"

namespace fragscope {
namespace {

std::string exported() {
    return readWholeFile(repositoryPath("tests/glsl/cases/shadertoy/export.json"));
}

std::string replaced(std::string text, const std::string& old, const std::string& fresh) {
    return text.replace(text.find(old), old.size(), fresh);
}

TEST(ShadertoyExport, EveryWrappingGivesBothTabsAndTheChannels) {
    for (const std::string& json :
         {exported(), "\xEF\xBB\xBF" + exported(), "[" + exported() + "]",
          "{\"shaders\": [" + exported() + "]}",
          "{\"Shader\": " +
              replaced(exported(), "\"type\": \"texture\"", "\"ctype\": \"texture\"") + "}"}) {
        ASSERT_TRUE(isShadertoyExport(json));
        const ImportedShader imported = importShadertoy(json);
        ASSERT_EQ(imported.error, "");
        EXPECT_EQ(imported.title, "Two tabs");
        EXPECT_NE(imported.sources.files.at("Image").find("// \"Two tabs\" by fragscope"),
                  std::string::npos);

        const Checked checked = check(imported.sources);
        const auto shader = shaderOf(checked);
        EXPECT_EQ(uniformOf(*shader, "iChannel0").annotation.texture, "noise");
        EXPECT_EQ(uniformOf(*shader, "iChannel0").annotation.textureOptions,
                  (std::vector<std::string>{"nearest", "clamp"}));
        EXPECT_EQ(uniformOf(*shader, "iChannel1").type.name(), "samplerCube");
        std::string notices;
        for (const Diagnostic& notice : checked.diagnostics) {
            notices += std::to_string(checked.files[0].lineOf(notice.span.begin)) + " " +
                       notice.sampler + ": " + notice.message + "\n";
        }
        EXPECT_EQ(notices,
                  "2 iChannel0: iChannel0 reads 'noise', a stand-in for an image\n"
                  "3 iChannel1: iChannel1 reads 'forest', a stand-in for a cube map\n"
                  "4 iChannel3: iChannel3 reads (0, 0, 0, 1), since it has no image or buffer; "
                  "pick one, or add '#pragma "
                  "fragscope channel 3 noise'\n");
    }
}

TEST(ShadertoyExport, ErrorsNameTheTabAndItsLine) {
    EXPECT_TRUE(refuses(check(importShadertoy(replaced(exported(), "sin(iTime)", "1")).sources),
                        "Common:2:23: error"));
    EXPECT_TRUE(refuses(check(importShadertoy(replaced(exported(), "c.xyz", "q")).sources),
                        "Image:3:27: error"));
}

TEST(ShadertoyExport, SaysWhatItCannotRead) {
    const std::string buffer = R"("name": "Buffer E", "type": "buffer")";
    EXPECT_TRUE(importShadertoy(replaced(exported(), R"("name": "Sound", "type": "sound")", buffer))
                    .error.starts_with("this JSON has too many passes"));
    EXPECT_EQ(importShadertoy("{\"renderpass\": [}").error,
              "this JSON is damaged at line 1, column 17");
    EXPECT_EQ(importShadertoy("{\"renderpass\": 3}").error, "this JSON has no Image pass");
    EXPECT_TRUE(importShadertoy("[" + exported() + "," + exported() + "]")
                    .error.starts_with("this JSON holds several"));
    EXPECT_TRUE(
        importShadertoy(std::string(20'000, '[')).error.starts_with("this JSON is damaged"));
}

TEST(ShadertoyExport, IsNotMistakenForOtherFiles) {
    EXPECT_FALSE(isShadertoyExport(R"({"version": 1, "nodes": []})"));
    EXPECT_FALSE(isShadertoyExport("// \"renderpass\"\n" + kPlainMain));
}

}  // namespace
}  // namespace fragscope
