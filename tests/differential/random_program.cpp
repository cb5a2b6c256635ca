#include "differential/random_program.h"

#include <random>
#include <utility>
#include <vector>

#include "driver/subject.h"

namespace fragscope {
namespace {

constexpr std::size_t kFunctions = 3;
constexpr int kMaxDepth = 3;
/// Past this many statements, calls included, a function takes only simple ones: a driver's time
/// to compile grows with the square.
constexpr int kMaxInlined = 12;

// `trail` takes in every turn that a pixel makes.
constexpr const char* kRandomPrelude = R"(uniform int zero;
struct Pair { int n; vec2 v; };
uint trail;
bool mark(int n) {
  trail = trail * 31u + uint(n);
  return (trail >> 3 & 1u) == 1u;
}
)";

/// Expands patterns such as `%v = %e;`, from left to right, so a seed means the same to every
/// compiler.
class ProgramWriter {
public:
    explicit ProgramWriter(unsigned seed) : random_(seed) {}

    std::string program() {
        std::string text = std::string(kTestHeader) + kRandomPrelude;
        while (sizes_.size() < kFunctions) {
            text += "int f" + std::to_string(sizes_.size()) +
                    expand(
                        "(int a, inout int b, out Pair p) {\nint c = a ^ %k;\n"
                        "int list[4] = int[](a, b, c, %k);\np = Pair(b, vec2(a & 7, 1));\n"
                        "%s%s%sreturn %e;\n}\n");
            sizes_.push_back(std::exchange(inlined_, 0));
        }
        inMain_ = true;
        inlined_ = -2 * kMaxInlined;
        return text + expand(
                          "void main() {\nint a = int(gl_FragCoord.x), b = int(gl_FragCoord.y);\n"
                          "int c = zero;\nint list[4] = int[](b, a, %k, %k);\n"
                          "Pair p = Pair(a + b, vec2(0.5));\ntrail = uint(a * 64 + b);\n"
                          "color = vec4(1);\n%s%s%sc = %f(%e, b, p);\n%s%s"
                          "mark(a + b + c + p.n + list[0] + list[1] + list[2] + list[3]);\n"
                          "color = vec4(trail & 0xFFFFu, trail >> 16, p.v);\n}\n");
    }

private:
    std::string pick(const std::vector<std::string>& patterns) {
        return expand(patterns[random_() % patterns.size()]);
    }

    std::string expand(const std::string& pattern) {
        std::string text;
        for (std::size_t i = 0; i < pattern.size(); ++i) {
            text += pattern[i] == '%' ? field(pattern[++i]) : std::string(1, pattern[i]);
        }
        return text;
    }

    std::string field(char kind) {
        switch (kind) {
            case 'k': return std::to_string(random_() % 9 + 1);
            case 'v': return pick({"a", "b", "c", "p.n", "list[a & 3]", "list[2]"});
            case 'e': return expression();
            case 'c': return condition();
            case 'f': return callee();
            case 's': return statement();
            case 'b': return body(loops_);
            case 'w': return body(switches_);
            default: return block();
        }
    }

    std::string callee() {
        const std::size_t index = random_() % sizes_.size();
        inlined_ += sizes_[index];
        return "f" + std::to_string(index);
    }

    std::string expression() {
        return pick({"%v", "%k", "(%v + %v)", "(%v * %k - %v)", "(%v ^ %v >> 1)", "(zero + %k)",
                     "(%v > %v ? %v : %k)", "int(p.v[b & 1])", "min(%v, %k)"});
    }

    std::string condition() {
        return pick({"(%e & 1) == 0", "(%e & 3) != 1", "%v < %e", "mark(%k)", "zero == 0",
                     "(%e & 2) == 0 && mark(%v)", "%v > %v || mark(%k) && mark(%k)",
                     "(%e & 1) == 1 ? mark(%k) : (c += 3) > b"});
    }

    std::string block() {
        ++depth_;
        std::string text = pick({"%s", "%s%s", "%s%s%s"});
        --depth_;
        return text;
    }

    std::string body(int& open) {
        ++open;
        std::string text = block();
        --open;
        return text;
    }

    std::string statement() {
        std::vector<std::string> patterns{"%v = %e;\n", "%v += %e;\n", "mark(%e);\n", "%v++;\n",
                                          "p.v = p.v.yx + vec2(%e & 7, 0.25);\n"};
        if (!sizes_.empty() && inlined_ < kMaxInlined) {
            patterns.emplace_back("c = %f(%e, b, p);\n");
            patterns.emplace_back("{ Pair q; b = %f(%e, list[c & 3], q); a ^= q.n; }\n");
        }
        if (loops_ > 0) patterns.insert(patterns.end(), 2, "if (%c) continue;\n");
        if (loops_ + switches_ > 0) patterns.insert(patterns.end(), 2, "if (%c) break;\n");
        if (depth_ > 0) {
            patterns.emplace_back(inMain_ ? "if ((%e & 7) == 3) return;\n"
                                          : "if (%c) return %e;\n");
            if (random_() % 3 == 0) patterns.emplace_back("if ((%e & 15) == 5) discard;\n");
        }
        ++inlined_;
        if (depth_ < kMaxDepth && inlined_ < kMaxInlined) {
            const std::string i = "i" + std::to_string(depth_);
            patterns.insert(
                patterns.end(),
                {"if (%c) {\n%x}\n", "if (%c) {\n%x} else if (%c) {\n%x} else {\n%x}\n",
                 "for (int " + i + " = 0; " + i + " < 3; " + i + "++) {\nmark(" + i + ");\n%b}\n",
                 "for (int " + i + " = %e & 3; " + i + " > 0; " + i + "--, c++) {\n%b}\n",
                 "{ int " + i + " = %e & 3;\nwhile (" + i + "-- > 0 && (%c)) {\n%b}\n}\n",
                 "{ int " + i + " = %e & 3;\ndo {\n%b} while (" + i + "-- > 0);\n}\n",
                 "switch (%e & 3) {\ncase 0:\n%wcase 1:\n%wbreak;\ndefault:\n%wcase 3:\n%w}\n"});
        }
        return pick(patterns);
    }

    std::mt19937 random_;
    std::vector<int> sizes_;  // Of the functions so far.
    int inlined_ = 0;
    int depth_ = 0;
    int loops_ = 0;
    int switches_ = 0;
    bool inMain_ = false;
};

}  // namespace

std::string randomProgram(unsigned seed) { return ProgramWriter(seed).program(); }

}  // namespace fragscope
