// Random programs are written both as GLSL and as a tree that this file runs by itself. The tree
// is run once to record its branches and winners, then replayed with those held fixed while every
// number made on a dark line is disturbed. The output must not move.

#include <algorithm>
#include <array>
#include <random>
#include <set>

#include "inspect/why.h"
#include "inspected.h"

namespace fragscope {
namespace {

constexpr int kSlots = 8;
/// Slots 0 to 2 are the components of one vector, and the last is a global.
const std::array<std::string, kSlots> kSlotNames{"v.x", "v.y", "v.z", "a", "b", "c", "e[1]", "g"};

struct Term {
    enum Kind { Number, Slot, Add, Scale, Min, Max, Clamp, Choose, Mix, Lesser, kKinds };
    Kind kind = Number;
    int value = 0;
    std::vector<Term> parts;
};

struct Command {
    enum Kind { Set, If, Loop, Break, Continue, Return };
    Kind kind = Set;
    int line = 0;
    int slot = 0;
    std::vector<Term> terms;
    std::vector<Command> body;
};

class ProgramWriter {
public:
    explicit ProgramWriter(unsigned seed) : random_(seed) {
        for (int slot = 0; slot < kSlots; ++slot)
            program.push_back(set(slot, {Term::Number, pick(9) - 4}));
        for (Command& command : block(0, false, 14)) program.push_back(std::move(command));
        text += "}\nvoid main() { vec3 v; run(v); o = vec4(v.x, g, 0, 1); }";
    }

    std::string text =
        "#version 300 es\nprecision highp float; out vec4 o; float g;\n"
        "float lesser(float x, float y) { return min(x, y); }\n"
        "void run(out vec3 v) { float a, b, c, e[2];\n";
    std::vector<Command> program;

private:
    int pick(int count) { return static_cast<int>(random_() % count); }
    int addLine(const std::string& code) {
        text += code + "\n";
        return static_cast<int>(std::ranges::count(text, '\n'));
    }

    Term term(int depth) {
        if (depth == 0 || pick(4) == 0)
            return pick(4) == 0 ? Term{Term::Number, pick(9) - 4} : Term{Term::Slot, pick(kSlots)};
        Term made{static_cast<Term::Kind>(Term::Add + pick(Term::kKinds - Term::Add))};
        for (int i = 0; i < 4; ++i) made.parts.push_back(term(depth - 1));
        return made;
    }

    static std::string glsl(const Term& term) {
        const auto part = [&](int i) { return glsl(term.parts[i]); };
        switch (term.kind) {
            case Term::Number: return "(" + std::to_string(term.value) + ".0)";
            case Term::Slot: return kSlotNames.at(term.value);
            case Term::Add: return "(" + part(0) + " + " + part(1) + ")";
            case Term::Scale: return "(" + part(0) + " * -0.5)";
            case Term::Min: return "min(" + part(0) + ", " + part(1) + ")";
            case Term::Max: return "max(" + part(0) + ", " + part(1) + ")";
            case Term::Lesser: return "lesser(" + part(0) + ", " + part(1) + ")";
            case Term::Clamp: return "clamp(" + part(0) + ", -1.0, 1.0)";
            case Term::Choose:
                return "(" + part(2) + " < " + part(3) + " ? " + part(0) + " : " + part(1) + ")";
            default:
                return "mix(" + part(0) + ", " + part(1) + ", step(" + part(2) + ", " + part(3) +
                       "))";
        }
    }

    Command set(int slot, const Term& value) {
        return {
            Command::Set, addLine(kSlotNames.at(slot) + " = " + glsl(value) + ";"), slot, {value}};
    }

    std::vector<Command> block(int depth, bool inLoop, int length) {
        std::vector<Command> commands;
        for (int i = 0; i < length; ++i) {
            const int roll = depth < 3 ? pick(10) : 9;
            if (roll > 2) {
                const int slot = pick(kSlots);
                commands.push_back(set(slot, term(2)));
                continue;
            }
            Command& outer = commands.emplace_back();
            outer.kind = roll == 0 ? Command::Loop : Command::If;
            outer.terms = {term(1), term(1)};
            outer.line = addLine(roll == 0 ? "for (int i = 0; i < 3; i++) {"
                                           : "if (" + glsl(outer.terms[0]) + " < " +
                                                 glsl(outer.terms[1]) + ") {");
            outer.body = block(depth + 1, inLoop || roll == 0, 1 + pick(3));
            if (const int jump = pick(inLoop ? 4 : 12); roll != 0 && jump < (inLoop ? 3 : 1)) {
                outer.body.push_back(
                    {std::array{Command::Return, Command::Break, Command::Continue}.at(jump),
                     addLine(std::array{"return;", "break;", "continue;"}.at(jump))});
            }
            addLine("}");
        }
        return commands;
    }

    std::mt19937 random_;
};

class Replayer {
public:
    /// The first run records its decisions; later ones repeat them.
    std::array<float, 2> run(const std::vector<Command>& program, std::set<int> disturbed) {
        disturbed_ = std::move(disturbed);
        slots_ = {};
        next_ = 0;
        runBlock(program);
        return {slots_[0], slots_[kSlots - 1]};
    }

private:
    bool decide(bool now) {
        if (next_ == decisions_.size()) decisions_.push_back(now);
        return decisions_[next_++];
    }
    float made(float value) {
        return disturbed_.contains(line_) ? value + 1 + static_cast<float>(random_() % 64) : value;
    }

    float evaluate(const Term& term) {
        if (term.kind == Term::Number) return made(static_cast<float>(term.value));
        if (term.kind == Term::Slot) return slots_.at(term.value);
        std::array<float, 4> p{};
        for (int i = 0; i < 4; ++i) p.at(i) = evaluate(term.parts[i]);
        switch (term.kind) {
            case Term::Add: return made(p[0] + p[1]);
            case Term::Scale: return made(p[0] * -0.5F);
            case Term::Max: return decide(p[0] >= p[1]) ? p[0] : p[1];
            case Term::Clamp:
                return decide(p[0] < -1) ? made(-1) : decide(p[0] > 1) ? made(1) : p[0];
            case Term::Choose: return decide(p[2] < p[3]) ? p[0] : p[1];
            case Term::Mix: return decide(p[3] < p[2]) ? p[0] : p[1];
            default: return decide(p[0] <= p[1]) ? p[0] : p[1];
        }
    }

    /// Returns the jump that ended it, or Set.
    Command::Kind runBlock(const std::vector<Command>& commands) {
        for (const Command& command : commands) {
            line_ = command.line;
            Command::Kind jump = Command::Set;
            if (command.kind == Command::Set) {
                slots_.at(command.slot) = evaluate(command.terms[0]);
            } else if (command.kind == Command::If) {
                const float left = evaluate(command.terms[0]);
                if (decide(left < evaluate(command.terms[1]))) jump = runBlock(command.body);
            } else if (command.kind == Command::Loop) {
                for (int i = 0; i < 3 && jump != Command::Break && jump != Command::Return; ++i)
                    jump = runBlock(command.body);
                if (jump != Command::Return) jump = Command::Set;
            } else {
                jump = command.kind;
            }
            if (jump != Command::Set) return jump;
        }
        return Command::Set;
    }

    std::vector<bool> decisions_;
    std::size_t next_ = 0;
    std::set<int> disturbed_;
    std::array<float, kSlots> slots_{};
    int line_ = 0;
    std::mt19937 random_{7};
};

TEST(Why, DarkValuesCannotChangeTheOutput) {
    constexpr unsigned kPrograms = 200;
    std::size_t darkCount = 0;
    std::size_t litCount = 0;
    for (unsigned seed = 0; seed < kPrograms; ++seed) {
        const ProgramWriter writer(seed);
        const Inspected run(writer.text);
        Replayer replayer;
        const std::array<float, 2> output = replayer.run(writer.program, {});
        ASSERT_EQ(output, (std::array{run.trace.color[0], run.trace.color[1]})) << writer.text;

        const Why why = whyOutput(Dataflow(run.outline, run.trace));
        std::set<int> lit;
        std::set<int> dark;
        for (const Event& event : run.trace.events) {
            const Line line = run.outline.lineOf(event.site);
            (std::ranges::binary_search(why.lines, line) ? lit : dark).insert(line.number);
        }
        ASSERT_EQ(replayer.run(writer.program, dark), output) << writer.text;
        // The control: the same disturbance on the lit lines shows.
        ASSERT_NE(replayer.run(writer.program, lit), output) << writer.text;
        darkCount += dark.size();
        litCount += lit.size();
    }
    EXPECT_GT(darkCount, litCount / 3) << "lighting everything would pass the rest of this test";
}

}  // namespace
}  // namespace fragscope
