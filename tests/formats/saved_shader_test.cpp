#include "formats/saved_shader.h"

#include <gtest/gtest.h>

#include "support/files.h"

namespace fragscope {
namespace {

std::string savedWith(const std::string& members) {
    return R"({"fragscope": 1, "main": "a", "files": {"a": ""}, )" + members + "}";
}

TEST(SavedShader, GivesAllThatTheFrozenSampleHolds) {
    const SavedShader saved =
        readSavedShader(readWholeFile(repositoryPath("tests/samples/shader_v1.fragscope.json")));
    ASSERT_EQ(saved.failure, "");
    EXPECT_EQ(saved.title, "Frozen sample");
    EXPECT_EQ(saved.sources.main, "a.frag");
    EXPECT_TRUE(
        saved.sources.files.at("a.frag").starts_with("#version 300 es\n// Première édition ☺\n"));
    EXPECT_EQ(saved.sources.files.at("half.glsl"), "float halved(float x) { return 0.5 * x; }\n");
    EXPECT_EQ(saved.images.at("dot.png").size(), 70U);
    EXPECT_EQ(saved.state.size(), 11U);
    EXPECT_EQ(saved.state.at("uniforms"), "gain=4; view=0 0 2");
}

TEST(SavedShader, TakesVersionTwoAndIgnoresUnknownMembers) {
    EXPECT_EQ(
        readSavedShader(R"({"fragscope": 2, "main": "a", "files": {"a": ""}, "x": [1]})").failure,
        "");
}

TEST(SavedShader, GivesThePassesAndTheRecordOfVersionThree) {
    const SavedShader saved =
        readSavedShader(readWholeFile(repositoryPath("tests/samples/shader_v3.fragscope.json")));
    ASSERT_EQ(saved.failure, "");
    EXPECT_EQ(saved.sources.files.at("Common"), "#define RADIUS 6.0\n");
    EXPECT_TRUE(saved.sources.files.contains("Buffer A"));
    EXPECT_EQ(saved.state.at("pass"), "Buffer A");
    EXPECT_TRUE(saved.state.at("input").ends_with("30 press K; 35 release K"));
}

TEST(SavedShader, DecodesBase64AsABrowserDoes) {
    // The first seven are the test vectors of RFC 4648.
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", ""},
        {"Zg==", "f"},
        {"Zm8=", "fo"},
        {"Zm9v", "foo"},
        {"Zm9vYg==", "foob"},
        {"Zm9vYmE=", "fooba"},
        {"Zm9vYmFy", "foobar"},
        {"Zm9v\\r\\nYg", "foob"},
        {"+/8=", "\xFB\xFF"},
    };
    for (const auto& [text, bytes] : cases) {
        EXPECT_EQ(readSavedShader(savedWith(R"("images": {"i": ")" + text + "\"}")).images.at("i"),
                  bytes);
    }
}

TEST(SavedShader, NamesTheCauseOfARefusal) {
    std::string manyValues = "[0";
    for (int i = 0; i < 2'000'000; ++i) manyValues += ",0";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "cut short"},
        {R"({"fragscope": 1, "main)", "cut short"},
        {"{\"fragscope\": 1,\n \"é\": ?}", "damaged at line 2, column 7"},
        {R"({"fragscope": 4, "things": 4})", "newer version"},
        {R"({"fragscope": "1"})", "no version number"},
        {R"({"fragscope": 1.5})", "no version number"},
        {"[]", "no version number"},
        {R"({"fragscope": 1, "files": {"a": ""}})", "no `main`"},
        {R"({"fragscope": 1, "main": "b", "files": {"a": ""}})", "`b`, which is not among"},
        {R"({"fragscope": 1, "main": "a", "files": ["a"]})", "`files` is not an object"},
        {savedWith(R"("title": 1)"), "`title` is not text"},
        {savedWith(R"("state": {"time": 1.5})"), "`time` in `state` is not text"},
        {savedWith(R"("images": {"\u001b[2J": "Zg="})"), "` [2J` in `images` is not Base64"},
        {savedWith(R"("images": {"i": "Zm9vY"})"), "not Base64"},
        {savedWith("\"x\": " + manyValues + "]"), "limit of 2000000 values"},
    };
    for (const auto& [text, cause] : cases) {
        const SavedShader saved = readSavedShader(text);
        EXPECT_NE(saved.failure.find(cause), std::string::npos) << cause << ": " << saved.failure;
        EXPECT_TRUE(saved.sources.files.empty());
    }
}

}  // namespace
}  // namespace fragscope
