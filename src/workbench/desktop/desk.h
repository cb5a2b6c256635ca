#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "files/shader_file.h"
#include "workbench/workbench.h"

namespace fragscope {

/// The workbench with a file system: it opens, watches and saves files.
class Desk final : public Host {
public:
    [[nodiscard]] Workbench& workbench() { return workbench_; }

    /// Returns why not, if it could not. A shader with errors still opens.
    std::string open(const std::string& path, const DrawFiles& draw = {});
    /// The same at the user's request, which may mean losing changes.
    void askToOpen(const std::string& path, const DrawFiles& draw = {});
    /// The same for the shader among files that were dropped together, with any vertex stage.
    void askToOpenAmong(const std::vector<std::string>& paths);
    /// Reloads if the file or anything that it names has changed. Returns whether it had.
    bool reloadIfChanged();
    void askToQuit();
    [[nodiscard]] bool quitting() const { return quitting_; }

    void drawFileItems(Ui& ui) override;
    void drawDialogs(Ui& ui) override;
    void documentReplaced() override;

private:
    enum class Errand : std::uint8_t { Open, Save, Rename, Export };

    struct WatchedFile {
        std::string path;
        std::filesystem::file_time_type time;
        std::uintmax_t size = 0;

        bool operator==(const WatchedFile&) const = default;
    };

    static WatchedFile lookAt(const std::string& path);
    [[nodiscard]] GraphSession* graph();
    void save();
    void askForPath(Errand errand);
    void drawFolder(Ui& ui);
    /// Each returns the failure, if any.
    std::string run(Errand errand, const std::string& path);
    std::string rename(const std::string& path);

    Workbench workbench_{*this};
    DrawFiles draw_;
    std::string path_;  // Empty for a lesson or a new graph.
    std::vector<WatchedFile> watched_;
    bool unreadable_ = false;  // The file has since been damaged, and Save must not replace it.
    bool holdsMore_ = false;   // It is a `.fragscope.json`, which a bare graph must not replace.
    bool quitting_ = false;

    bool askingForPath_ = false;
    Errand errand_ = Errand::Open;
    std::string typedPath_;
    std::string complaint_;
    std::string mayReplace_;  // The existing file that the user has been warned about.
};

}  // namespace fragscope
