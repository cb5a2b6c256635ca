#include "fusion/x86_writer.h"

#include <xbyak/xbyak.h>

#include <bit>
#include <cstddef>
#include <numbers>

#include "ops/simd.h"

namespace fragscope::fusion {
namespace {

using Xbyak::Operand;
using Xbyak::Xmm;

// The immediate operands of comparing and rounding.
constexpr std::uint8_t kEqual = 0;
constexpr std::uint8_t kLess = 1;
constexpr std::uint8_t kLessEqual = 2;
constexpr std::uint8_t kUnordered = 3;
constexpr std::uint8_t kGreater = 14;
constexpr std::uint8_t kToNearest = 8;
constexpr std::uint8_t kDown = 9;
/// For `vpternlogd`: the bits of the second where the first has them, and else of the third.
constexpr std::uint8_t kChoose = 0xCA;

/// A kernel is called as System V says, with the registers in rdi and the Running in rdx. In its
/// loop, r8 goes through the offsets until r9, r10 is the vector's place in a row that starts at 0,
/// and ecx has the bits of its running lanes.
class X86Writer : public Xbyak::CodeGenerator {
public:
    explicit X86Writer(std::uint32_t vectorLanes)
        : CodeGenerator(Xbyak::DEFAULT_MAX_CODE_SIZE, Xbyak::AutoGrow),
          isWide_(vectorLanes == kBlockLanes),
          vectorBytes_(vectorLanes * sizeof(Word)) {
        setDefaultJmpNEAR(true);
    }

    /// Returns where it starts.
    std::size_t write(const KernelPlan& plan) {
        // UBSan reads what lies just before a function that is called through a pointer.
        do int3();
        while (getSize() < 16 || getSize() % 16 != 0);
        const std::size_t start = getSize();
        push(rbp);
        mov(rbp, rsp);
        sub(rsp, plan.stackVectors * vectorBytes_);
        and_(rsp, -static_cast<int>(vectorBytes_));
        lea(r8, ptr[rdx + offsetof(Running, offsets)]);
        mov(eax, dword[rdx + offsetof(Running, blockCount)]);
        lea(r9, ptr[r8 + rax * sizeof(Word)]);

        Xbyak::Label block;
        Xbyak::Label more;
        jmp(more);
        L(block);
        mov(eax, dword[r8]);
        add(r8, sizeof(Word));
        lea(r10, ptr[rdi + rax * sizeof(Word)]);
        shr(eax, std::countr_zero(kBlockLanes));
        movzx(ecx, word[rdx + rax * 2 + offsetof(Running, lanes)]);
        writeBlock(plan);
        L(more);
        cmp(r8, r9);
        jne(block);
        vzeroupper();
        leave();
        ret();
        return start;
    }

    void finish() {
        while (getSize() % kBlockBytes != 0) int3();
        for (auto& [bits, label] : constants_) {
            L(label);
            for (std::uint32_t at = 0; at < vectorBytes_; at += sizeof(bits)) dq(bits);
        }
        L(laneBits_);
        for (std::uint32_t lane = 0; lane < 8; ++lane) dd(1U << lane);
        readyRE();
    }

private:
    /// With narrower vectors a block has two halves, and an idle one is skipped.
    void writeBlock(const KernelPlan& plan) {
        Xbyak::Label half;
        Xbyak::Label next;
        if (!isWide_) {
            L(half);
            test(cl, cl);
            jz(next);
        }
        for (const Placed& placed : plan.steps) writeStep(placed);
        if (!isWide_) {
            L(next);
            add(r10, vectorBytes_);
            shr(ecx, 8);
            jnz(half);
        }
    }

    [[nodiscard]] Xmm vectorAt(Spot spot) const {
        const auto index = static_cast<int>(spot.index);
        return isWide_ ? Xmm(Operand::ZMM, index) : Xmm(Operand::YMM, index);
    }

    Xbyak::Address repeated(std::uint64_t bits) { return ptr[rip + constants_[bits]]; }
    Xbyak::Address ofWord(Word bits) { return repeated(std::uint64_t{bits} << 32U | bits); }
    Xbyak::Address ofDouble(double number) {
        return repeated(std::bit_cast<std::uint64_t>(number));
    }

    Xbyak::Address addressOf(Spot spot) {
        if (spot.kind == Spot::Constant) return ofWord(spot.index);
        if (spot.kind == Spot::Stack) return ptr[rsp + std::size_t{spot.index} * vectorBytes_];
        return ptr[(spot.kind == Spot::Row ? r10 : rdi) + spot.index * sizeof(Word)];
    }

    void writeStep(const Placed& placed) {
        if (placed.step == Step::RunningMask) return writeRunningMask(vectorAt(placed.result));
        if (placed.step == Step::SmallAngles) return writeSmallAngles(placed);
        if (placed.result.kind != Spot::Register)
            return vmovaps(addressOf(placed.result), vectorAt(placed.operands[0]));
        const Spot last = placed.operands[operandCountOf(placed.step) - 1];
        if (last.kind == Spot::Register) return writeStep(placed, vectorAt(last));
        writeStep(placed, addressOf(last));
    }

    void writeStep(const Placed& placed, const Operand& last) {
        const Xmm to = vectorAt(placed.result);
        const Xmm first = operandCountOf(placed.step) > 1 ? vectorAt(placed.operands[0]) : to;
        const auto compare = [&](std::uint8_t how) {
            if (!isWide_) return vcmpps(to, first, last, how);
            vcmpps(k1, first, last, how);
            vpmovm2d(to, k1);
        };
        const auto round = [&](std::uint8_t how) {
            isWide_ ? vrndscaleps(to, last, how) : vroundps(to, last, how);
        };
        switch (placed.step) {
            case Step::SquareRoot: return vsqrtps(to, last);
            case Step::RoundEven: return round(kToNearest);
            case Step::RoundDown: return round(kDown);
            case Step::IntToFloat: return vcvtdq2ps(to, last);
            case Step::Truncate: return vcvttps2dq(to, last);
            case Step::Add: return vaddps(to, first, last);
            case Step::Subtract: return vsubps(to, first, last);
            case Step::Multiply: return vmulps(to, first, last);
            case Step::Divide: return vdivps(to, first, last);
            case Step::Min: return vminps(to, first, last);
            case Step::Max: return vmaxps(to, first, last);
            case Step::And: return vandps(to, first, last);
            case Step::AndNot: return vandnps(to, first, last);
            case Step::Or: return vorps(to, first, last);
            case Step::Xor: return vxorps(to, first, last);
            case Step::Less: return compare(kLess);
            case Step::LessEqual: return compare(kLessEqual);
            case Step::Equal: return compare(kEqual);
            case Step::Unordered: return compare(kUnordered);
            case Step::IntAdd: return vpaddd(to, first, last);
            case Step::IntSubtract: return vpsubd(to, first, last);
            case Step::IntMultiply: return vpmulld(to, first, last);
            case Step::ShiftLeft: return vpsllvd(to, first, last);
            case Step::ShiftRight: return vpsrlvd(to, first, last);
            case Step::SignedShiftRight: return vpsravd(to, first, last);
            case Step::IntEqual:
                if (!isWide_) return vpcmpeqd(to, first, last);
                vpcmpeqd(k1, first, last);
                return vpmovm2d(to, k1);
            case Step::IntGreater:
                if (!isWide_) return vpcmpgtd(to, first, last);
                vpcmpgtd(k1, first, last);
                return vpmovm2d(to, k1);
            case Step::Select:
                if (!isWide_) {
                    vmovaps(to, last);
                    return vblendvps(to, to, vectorAt(placed.operands[1]), first);
                }
                vmovaps(to, first);
                return vpternlogd(to, vectorAt(placed.operands[1]), last, kChoose);
            default: return vmovaps(to, last);
        }
    }

    void writeRunningMask(const Xmm& to) {
        if (isWide_) {
            kmovw(k1, ecx);
            return vpmovm2d(to, k1);
        }
        vmovd(Xmm(to.getIdx()), ecx);
        vpbroadcastd(to, Xmm(to.getIdx()));
        vpand(to, to, ptr[rip + laneBits_]);
        vpcmpeqd(to, to, ptr[rip + laneBits_]);
    }

    /// The steps of `smallAngles`, which has a branch and doubles, and so is on no tape.
    void writeSmallAngles(const Placed& placed) {
        const Xmm to = vectorAt(placed.result);
        const Xmm angles = vectorAt(placed.operands[0]);
        const Xmm turns = vectorAt(placed.operands[1]);
        const Xmm spare = vectorAt(placed.operands[2]);
        const auto halfOf = [&](const Xmm& whole) {
            return Xmm(isWide_ ? Operand::YMM : Operand::XMM, whole.getIdx());
        };
        const auto findLarge = [&] {
            vandps(spare, angles, ofWord(INT32_MAX));
            const Xbyak::Address limit = ofWord(wordOf(kLargestSmallAngle));
            isWide_ ? vcmpps(k1, spare, limit, kGreater) : vcmpps(spare, spare, limit, kGreater);
        };
        const auto reduce = [&](const Xmm& from, const Xmm& half) {
            vcvtps2pd(turns, from);
            vdivpd(turns, turns, ofDouble(2 * std::numbers::pi));
            vaddpd(spare, turns, ofDouble(0.5));
            isWide_ ? vrndscalepd(spare, spare, kDown) : vroundpd(spare, spare, kDown);
            vsubpd(turns, turns, spare);
            vmulpd(turns, turns, ofDouble(2 * std::numbers::pi));
            vcvtpd2ps(half, turns);
        };

        Xbyak::Label done;
        vmovaps(to, angles);
        findLarge();
        isWide_ ? kortestw(k1, k1) : vtestps(spare, spare);
        jz(done);
        reduce(halfOf(angles), halfOf(to));
        if (isWide_) {
            vextractf32x8(halfOf(turns), Xbyak::Zmm(angles.getIdx()), 1);
            reduce(halfOf(turns), halfOf(turns));
            vinsertf32x8(Xbyak::Zmm(to.getIdx()), Xbyak::Zmm(to.getIdx()), halfOf(turns), 1);
            vblendmps(to | k1, angles, to);
        } else {
            vextractf128(halfOf(turns), Xbyak::Ymm(angles.getIdx()), 1);
            reduce(halfOf(turns), halfOf(turns));
            vinsertf128(Xbyak::Ymm(to.getIdx()), Xbyak::Ymm(to.getIdx()), halfOf(turns), 1);
            findLarge();
            vblendvps(to, angles, to, spare);
        }
        L(done);
    }

    bool isWide_;
    std::uint32_t vectorBytes_;
    std::map<std::uint64_t, Xbyak::Label> constants_;  // By the bits that fill the vector.
    Xbyak::Label laneBits_;
};

}  // namespace

std::shared_ptr<const void> writeX86(std::span<const KernelPlan> plans, std::uint32_t vectorLanes,
                                     std::span<Fused> fused) {
    try {
        const auto writer = std::make_shared<X86Writer>(vectorLanes);
        std::vector<std::size_t> starts;
        for (const KernelPlan& plan : plans) starts.push_back(writer->write(plan));
        writer->finish();
        for (std::size_t at = 0; at < fused.size(); ++at)
            fused[at].kernel = reinterpret_cast<Kernel>(writer->getCode<char*>() + starts[at]);
        return writer;
    } catch (const Xbyak::Error& error) {
        if (error != Xbyak::ERR_CANT_PROTECT && error != Xbyak::ERR_CANT_ALLOC) throw;
        return nullptr;
    }
}

}  // namespace fragscope::fusion
