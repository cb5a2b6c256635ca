#include "timeline/recording.h"

#include <gtest/gtest.h>

#include <random>

namespace fragscope {
namespace {

FrameInput withKeys(const std::string& down) { return {.keys = {down}}; }

TEST(InputRecord, ATapWithinOneFrameLastsThatFrame) {
    InputRecord record;
    record.set(5, withKeys("A"));
    record.set(5, withKeys(""));
    EXPECT_EQ(record.at(4).keys, Keyboard());
    EXPECT_EQ(record.at(5).keys, (Keyboard{"A", "A", "A"}));
    EXPECT_EQ(record.at(6).keys, (Keyboard{"", "", "A"}));

    record.set(9, {.mouse = {{1, 2}, {1, 2}, true}});
    record.set(9, {.mouse = {{1, 2}, {1, 2}, false}});
    EXPECT_EQ(record.at(9).mouse, (Mouse{{1, 2}, {1, 2}, true, true}));
    EXPECT_EQ(record.at(10).mouse, (Mouse{{1, 2}, {1, 2}, false, false}));
}

TEST(InputRecord, NewInputInThePastReplacesTheFutureAndTheSameInputDoesNot) {
    InputRecord record;
    record.set(10, withKeys("A"));
    EXPECT_FALSE(record.set(3, withKeys("")));
    EXPECT_EQ(record.at(20).keys.down, "A");
    EXPECT_TRUE(record.set(3, withKeys("B")));
    EXPECT_EQ(record.at(20).keys, (Keyboard{"B", "", "B"}));
}

TEST(Recording, ReadsEventsInAnyOrderOverWhatIsUsual) {
    const FrameInput usual{.uniforms = std::make_shared<UniformValues>(UniformValues{{"r", {2}}})};
    Recording recording;
    EXPECT_EQ(readRecording("9 up; size 64 32; 4 down 1 2; 6 move 3 4; 7 set r 5; 2 fly", usual,
                            recording)
                  ->substr(0, 19),
              "`2 fly` is no event");
    EXPECT_EQ(recording.size, (std::array{64, 32}));
    EXPECT_EQ(recording.record.at(6).mouse, (Mouse{{3, 4}, {1, 2}, true, false}));
    EXPECT_FALSE(recording.record.at(9).mouse.down);
    EXPECT_EQ(recording.record.at(6).uniforms->at("r")[0], 2);
    EXPECT_EQ(recording.record.at(7).uniforms->at("r")[0], 5);
}

TEST(Recording, KeepsWhatFrameZeroSetsForGood) {
    Recording recording;
    ASSERT_FALSE(readRecording("0 move 4 1; 0 set r 5", {}, recording));
    EXPECT_EQ(textOfRecording(recording, {}), "0 mouse 4 1 0 0; 0 set r 5");
    EXPECT_EQ(textOfRecording(recording, recording.record.at(0)), "");
}

TEST(Recording, AnyInputReadsBackFromItsText) {
    for (unsigned seed = 1; seed <= 200; ++seed) {
        std::minstd_rand random(seed);
        const auto upTo = [&](unsigned count) { return static_cast<int>(random() % count); };
        Recording written{.size = std::array{8, 4}, .edited = upTo(3)};
        FrameInput input{.mouse = {{3, 3}, {2, 2}}};
        written.record.set(0, input);
        int frame = 0;
        for (int step = 0; step < 25; ++step, frame += upTo(3)) {
            auto uniforms = std::make_shared<UniformValues>(*input.uniforms);
            const int kind = upTo(5);
            if (kind == 0) input.mouse.down = !input.mouse.down;
            if (kind <= 1 && input.mouse.down) input.mouse.at = {static_cast<float>(upTo(8)), 1};
            if (kind == 0 && input.mouse.down) input.mouse.start = input.mouse.at;
            if (kind == 2) setKey(input.keys.down, "A%\xBA\x03"[upTo(4)], upTo(2) == 0);
            if (kind == 3) (*uniforms)[upTo(2) == 0 ? "a" : "b[1]"] = {upTo(100) / 7.0, -1};
            if (kind == 4) uniforms->erase("a");
            input.uniforms = uniforms;
            written.record.set(frame, input);
        }
        // The other settings hold the input as it ended.
        input.mouse.down = false;
        input.keys = {};
        Recording read;
        const std::string text = textOfRecording(written, input);
        ASSERT_FALSE(readRecording(text, input, read)) << text;
        EXPECT_EQ(read.edited, written.edited);
        for (int each = 0; each < frame + 3; ++each)
            ASSERT_TRUE(read.record.at(each) == written.record.at(each)) << each << " of " << text;
    }
}

}  // namespace
}  // namespace fragscope
