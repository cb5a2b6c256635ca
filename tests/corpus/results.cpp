#include "corpus/results.h"

#include <algorithm>
#include <iostream>
#include <map>

#include "files/disk.h"

namespace fragscope {
namespace {

namespace fs = std::filesystem;

constexpr int kLevelsApart = 4;
constexpr double kAgreeingShare = 0.98;

std::string contentsOf(const fs::path& path) { return readFile(path, 1U << 24U).bytes; }

double agreeingShare(const std::string& one, const std::string& other) {
    if (one.size() != other.size()) return 0;
    int agreeing = 0;
    for (std::size_t pixel = 0; pixel < one.size(); pixel += 3) {
        agreeing += std::ranges::equal(
            one.substr(pixel, 3), other.substr(pixel, 3),
            [](unsigned char a, unsigned char b) { return std::abs(a - b) <= kLevelsApart; });
    }
    return agreeing / (static_cast<double>(one.size()) / 3);
}

/// Whether it agrees with a picture that has its median colour all over.
bool isBlank(const std::string& picture) {
    std::string flat = picture;
    for (std::size_t channel = 0; channel < 3; ++channel) {
        std::vector<unsigned char> levels;
        for (std::size_t at = channel; at < picture.size(); at += 3) levels.push_back(picture[at]);
        std::ranges::sort(levels);
        for (std::size_t at = channel; at < picture.size(); at += 3)
            flat[at] = static_cast<char>(levels[levels.size() / 2]);
    }
    return agreeingShare(picture, flat) >= kAgreeingShare;
}

struct Agreement {
    int settled = 0;
    int withEither = 0;
    int withBoth = 0;

    void print(const fs::path& subject) const {
        std::cout << settled << ". Of those, " << subject << " agrees with both on " << withBoth
                  << " and with at least one on " << withEither << ".\n";
    }
};

}  // namespace

bool picturesAgree(const std::string& one, const std::string& other) {
    return agreeingShare(one, other) >= kAgreeingShare;
}

std::vector<fs::path> sortedFiles(const fs::path& folder) {
    std::vector<fs::path> files{fs::directory_iterator(folder), fs::directory_iterator()};
    std::ranges::sort(files);
    return files;
}

fs::path pictureIn(const fs::path& results, const fs::path& shader) {
    return results / (shader.stem().string() + ".rgb");
}

void printOutcomes(const fs::path& results) {
    std::map<std::string, int> outcomes;
    for (const fs::path& result : sortedFiles(results)) {
        if (result.extension() == ".rgba" || result.extension() == ".wgsl") continue;
        const std::string note = result.extension() == ".txt" ? contentsOf(result) : "done";
        ++outcomes[note.substr(0, note.find_first_of("\n:("))];
    }
    for (const auto& [outcome, count] : outcomes) std::cout << count << '\t' << outcome << '\n';
}

void printAgreement(const fs::path& subject, const fs::path& first, const fs::path& second) {
    int drawn = 0;
    Agreement all;
    Agreement notBlank;
    for (const fs::path& picture : sortedFiles(first)) {
        if (picture.extension() != ".rgb" || !fs::exists(pictureIn(second, picture))) continue;
        ++drawn;
        const std::string one = contentsOf(picture);
        const std::string other = contentsOf(pictureIn(second, picture));
        if (agreeingShare(one, other) < kAgreeingShare) continue;
        const std::string ours = contentsOf(pictureIn(subject, picture));
        const std::array shares{agreeingShare(ours, one), agreeingShare(ours, other)};
        const auto count = [&](Agreement& agreement) {
            ++agreement.settled;
            agreement.withEither += std::ranges::max(shares) >= kAgreeingShare;
            agreement.withBoth += std::ranges::min(shares) >= kAgreeingShare;
        };
        count(all);
        if (!isBlank(one)) count(notBlank);
        if (std::ranges::min(shares) >= kAgreeingShare) continue;
        std::cout << picture.stem().string() << '\t' << shares[0] << '\t' << shares[1] << '\n';
    }
    std::cout << "Both drivers drew " << drawn << " shaders and agree on ";
    all.print(subject);
    std::cout << "Without the blank pictures, they agree on ";
    notBlank.print(subject);
}

}  // namespace fragscope
