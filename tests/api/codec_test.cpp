// What holds for every request, shown on a service of the test's own.

#include <cmath>
#include <glm/vec2.hpp>

#include "script.h"

namespace fragscope::api {

enum class SampleMood : std::uint8_t { Calm, VeryCross };

struct SampleInner {
    std::uint8_t small = 0;
};

struct Sample {
    std::string text;
    SampleMood mood = SampleMood::Calm;
    glm::dvec2 point{0};
    std::vector<SampleInner> inners;
    std::map<std::string, AnyNumber> numbers;
    std::vector<std::optional<int>> gaps;
    std::optional<Bytes> bytes;
};

namespace {

class Echo final : public Service {
public:
    static Sample echo(const Echo& /*self*/, Sample sample) { return sample; }
    static Result<std::string> firstByte(Echo& /*self*/, const Sample& sample) {
        if (sample.text.empty()) return Failure{FailureKind::NotFound, "there is none"};
        return sample.text.substr(0, 1);
    }
    static Done rest(Echo& /*self*/) { return {}; }

    static constexpr std::array kRoutes{route<echo>("echo"), route<firstByte>("firstByte"),
                                        route<rest>("rest")};

private:
    void handle(const std::string& name, const Exchange& exchange) override {
        dispatch(kRoutes, *this, name, exchange);
    }
};

struct Codec : testing::Test {
    Json with(const std::string& member, const Json& value) const {
        Json changed = sample;
        changed[member] = value;
        return changed;
    }
    Json failureOfText(const std::string& text) {
        return parsed(echo.answer({text}).json)["failure"];
    }

    Echo echo;
    Script script{echo};
    Json sample = parsed(R"({"text": "a\u0000\"é😀", "mood": "veryCross", "point": [0.1, -2],
        "inners": [{"small": 255}], "gaps": [1, null],
        "numbers": {"a": "nan", "b": "inf", "c": "-inf", "d": 5e-324, "$bytes": 0.30000000000000004}})");
};

TEST_F(Codec, EveryKindOfMemberComesBackAsItWent) { EXPECT_EQ(script.ask("echo", sample), sample); }

TEST_F(Codec, BytesTravelBesideTheJson) {
    script.attachments = {{{9}}, {{0, 255, 7}}};
    const Json reply = script.ask("echo", with("bytes", {{"$bytes", 1}}));
    EXPECT_EQ(script.bytesOf(reply["bytes"]), (ByteList{0, 255, 7}));
    EXPECT_EQ(script.messageOf("echo", with("bytes", {{"$bytes", 2}})),
              "`request.bytes` must be bytes that came with the message");
}

TEST_F(Codec, NullIsAbsentAndUnknownMembersArePassedOver) {
    EXPECT_EQ(script.ask("echo", with("bytes", nullptr)), sample);
    EXPECT_EQ(script.ask("echo", with("more", 1)), sample);
    EXPECT_EQ(script.send("rest"), parsed(R"({"reply": null})"));
}

TEST_F(Codec, AFaultNamesItsPlaceAndWhatBelongsThere) {
    for (const char* number : {"256", "-1", "1.5", "1e300", "18446744073709551615"}) {
        const Json inners = parsed(R"([{"small": 0}, {"small": )" + std::string(number) + "}]");
        EXPECT_EQ(script.messageOf("echo", with("inners", inners)),
                  "`request.inners[1].small` must be a whole number from 0 to 255");
    }
    EXPECT_EQ(script.messageOf("echo", with("mood", "VeryCross")),
              "`request.mood` must be one of calm, veryCross");
    EXPECT_EQ(script.messageOf("echo", with("point", {1, 2, 3})),
              "`request.point` must be an array of 2");
    EXPECT_EQ(script.messageOf("echo", with("point", {1, "nan"})),
              "`request.point[1]` must be a finite number");
    sample.erase("text");
    EXPECT_EQ(script.messageOf("echo", sample), "`request.text` is missing, and must be text");
    EXPECT_EQ(script.messageOf("shout", sample), "no request is called `shout`");
}

TEST_F(Codec, AHandlersFailureKeepsItsKind) {
    EXPECT_EQ(script.send("firstByte", with("text", "")),
              parsed(R"({"failure": {"kind": "notFound", "message": "there is none"}})"));
}

TEST_F(Codec, AReplyCutInsideACharacterIsStillJson) {
    EXPECT_EQ(script.ask("firstByte", with("text", "é")), "\uFFFD");
}

TEST_F(Codec, WhatIsNoMessageIsMalformed) {
    const std::string deep = std::string(20'000, '[') + std::string(20'000, ']');
    for (const std::string& text : std::vector<std::string>{
             "", "{", "7", "null", "[]", "{}", deep, R"({"name": 7})", R"({"name": "rest"} x)",
             R"({"name": "rest", "a": 1e999})", "{\"name\": \"rest\", \"a\": \"\xFF\"}",
             R"({"name": "rest", "a": "\ud800"})"}) {
        EXPECT_EQ(failureOfText(text)["kind"], "malformed") << text.substr(0, 40);
    }
    EXPECT_EQ(failureOfText("\"\xC3\"")["message"], "the message is not JSON in UTF-8");
}

TEST_F(Codec, TypeScriptSaysTheSame) {
    Typings typings;
    EXPECT_EQ(Echo::kRoutes[0].describe(typings),
              "{ request: Sample; question: true; reply: Sample }");
    EXPECT_EQ(Echo::kRoutes[1].describe(typings),
              "{ request: Sample; fails: true; reply: string }");
    EXPECT_EQ(Echo::kRoutes[2].describe(typings), "{ reply: null }");
    EXPECT_EQ(typings.text(), R"(
export type AnyNumber = number | 'nan' | 'inf' | '-inf';

export interface Sample {
  text: string;
  mood: SampleMood;
  point: [number, number];
  inners: SampleInner[];
  numbers: Record<string, AnyNumber>;
  gaps: (number | null)[];
  bytes?: Uint8Array;
}

export interface SampleInner {
  small: number;
}

export type SampleMood = 'calm' | 'veryCross';
)");
    EXPECT_TRUE(typings.clashes().empty());
    typings.declareInterface("Sample", {});
    EXPECT_EQ(typings.clashes(), std::vector<std::string>{"Sample"});
}

}  // namespace
}  // namespace fragscope::api
