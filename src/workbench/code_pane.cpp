#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "figure/site_names.h"
#include "figure/view.h"
#include "inspect/format.h"
#include "workbench/code_rows.h"
#include "workbench/code_tabs.h"
#include "workbench/divider.h"
#include "workbench/pane.h"

namespace fragscope {
namespace {

constexpr float kCodeRowHeight = 20;
constexpr float kGutterWidth = 54;
constexpr float kValuesWidth = 252;

class CodePane final : public Pane {
public:
    [[nodiscard]] const char* title() const override { return "Code"; }
    [[nodiscard]] bool bare() const override { return true; }

    bool draw(Session& session, Ui& ui) override {
        session.pointedLine.reset();
        session.pointedByte.reset();
        if (session.figure.checked().files.empty()) return false;
        follow(session, ui);
        drawCodeTabs(session, ui, file_);
        // A tab may have brought another pass.
        follow(session, ui);
        if (file_ != listedFile_) list(session.figure, ui);
        // Findings arrive a few frames after the values, with no revision of their own.
        if (const RowsKey key = keyOf(session); key != rowsKey_) {
            rowsKey_ = key;
            rows_ = codeRows(session, file_);
        }

        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
        const float room = ImGui::GetContentRegionAvail().x;
        const float valuesWidth =
            valuesShare_ ? *valuesShare_ * room : std::min(kValuesWidth, room * 0.42F);
        ImGui::SetNextWindowContentSize({kGutterWidth + widest_ + valuesWidth + 12, 0});
        ImGui::BeginChild(ImGui::GetID(listedName_.c_str()), {0, 0}, 0,
                          ImGuiWindowFlags_HorizontalScrollbar);
        ImGui::PopStyleVar();
        ui.noteScrolling();
        view_ = Box::at(ImGui::GetWindowPos(), ImGui::GetWindowSize());
        if (ImGui::GetScrollMaxY() > 0) view_.max.x -= ImGui::GetStyle().ScrollbarSize;
        valuesLeft_ = std::floor(view_.max.x - valuesWidth);
        if (!valuesShare_)
            valuesLeft_ =
                std::min(valuesLeft_, std::floor(view_.min.x + kGutterWidth + widest_ + 24));
        const ImVec2 origin = ImGui::GetCursorScreenPos() + ImVec2(0, 6);
        takeDivider(ui, room);
        ImGui::InvisibleButton("lines",
                               {std::max(view_.size().x, 1.0F) + ImGui::GetScrollMaxX(),
                                static_cast<float>(entries_.size()) * kCodeRowHeight + 12});
        const bool hovered = ImGui::IsItemHovered();
        if (ImGui::IsItemActive() && !isClick()) {
            ImGui::SetScrollX(ImGui::GetScrollX() - ImGui::GetIO().MouseDelta.x);
            ImGui::SetScrollY(ImGui::GetScrollY() - ImGui::GetIO().MouseDelta.y);
        }
        const bool scrolled = scrollToRevealed(session);
        ImGui::GetWindowDrawList()->AddLine({valuesLeft_, view_.min.y}, {valuesLeft_, view_.max.y},
                                            ink::kRaised);

        const auto first =
            static_cast<std::size_t>(std::max(0.0F, (view_.min.y - origin.y) / kCodeRowHeight));
        for (std::size_t i = first; i < entries_.size(); ++i) {
            const float top = origin.y + static_cast<float>(i) * kCodeRowHeight;
            if (top >= view_.max.y) break;
            const Box box{{view_.min.x, top}, {view_.max.x, top + kCodeRowHeight}};
            const bool pointed = hovered && box.holds(ImGui::GetMousePos());
            if (entries_[i].diagnostic) {
                drawDiagnostic(entries_[i], box, pointed, ui);
            } else {
                drawLine(session, ui, {file_, entries_[i].line}, box, origin.x + kGutterWidth,
                         pointed);
            }
        }
        drawLineMenu(session, ui);
        ImGui::EndChild();
        return scrolled;
    }

private:
    /// A line, or a message under one.
    struct Entry {
        int line = 0;
        const Diagnostic* diagnostic = nullptr;
    };
    struct RowsKey {
        std::uint32_t file = 0;
        std::uint32_t values = 0;
        ToolChoice tool;
        bool pending = false;
        bool gpuAnswered = false;

        bool operator==(const RowsKey&) const = default;
    };

    [[nodiscard]] RowsKey keyOf(const Session& session) const {
        const Figure& figure = session.figure;
        return {file_, figure.revisions().values, figure.state().tool,
                figure.inspector().findings().pending, figure.gpuOpinion().answer != nullptr};
    }

    /// It comes before the lines, which would otherwise take its pointer.
    void takeDivider(Ui& ui, float room) {
        const ImVec2 cursor = ImGui::GetCursorScreenPos();
        const float reach = ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen ? 12 : 3;
        const Box box{{valuesLeft_ - reach, view_.min.y},
                      {valuesLeft_ + reach, view_.max.y - ImGui::GetStyle().ScrollbarSize}};
        std::optional<float> left = dragDivider("values", box, 0, ui);
        if (const float step = bracketPressed(ImGuiMod_Shift); step != 0)
            left = valuesLeft_ + 24 * step;
        if (left) valuesShare_ = std::clamp((view_.max.x - *left) / room, 0.1F, 0.8F);
        ImGui::SetCursorScreenPos(cursor);
    }

    /// Turns to where the last error, step, answer or chosen node is.
    void follow(Session& session, Ui& ui) {
        const Figure& figure = session.figure;
        if (const std::uint32_t source = figure.revisions().source; source != source_) {
            const bool changesPass = pass_ != figure.state().pass && source_ != 0;
            pass_ = figure.state().pass;
            revealInNewText(session, changesPass);
            source_ = source;
            // They were places in the text that has just been replaced.
            session.trail.clear();
            session.landing.reset();
            menuLinks_.clear();
            // The files may have other numbers now.
            const auto files = std::span(figure.checked().files).first(shownFileCount(figure));
            const auto same = std::ranges::find(files, listedName_, &SourceFile::name);
            file_ = changesPass || same == files.end()
                        ? 0
                        : static_cast<std::uint32_t>(same - files.begin());
            list(figure, ui);
        }
        const FigureState& state = figure.state();
        const bool isLed = state.tool.tool && state.tool.tool->leads;
        if (chosen_.changed(state.chosen, state.pass) && state.chosen && isLed && !figure.broken())
            session.reveal = lineOfChoice(*figure.outline(), *state.chosen);
        if (std::exchange(moves_, session.debugger.moves()) != session.debugger.moves()) {
            session.reveal = session.debugger.line();
        }
        if (session.reveal && session.reveal->file >= shownFileCount(figure))
            session.reveal.reset();
        if (session.reveal) file_ = session.reveal->file;
    }

    void revealInNewText(Session& session, bool changesPass) {
        const Figure& figure = session.figure;
        const Checked& checked = figure.checked();
        // A pass that the reader asks for is not left for another's error.
        const auto error = std::ranges::find_if(checked.diagnostics, [&](const Diagnostic& each) {
            return each.severity == Severity::Error && (!changesPass || each.span.file == 0);
        });
        const bool isNew = opened_.insert(checked.files[0].name()).second;
        if (error != checked.diagnostics.end()) {
            session.reveal = {error->span.file,
                              checked.files[error->span.file].lineOf(error->span.begin)};
        } else if (figure.broken()) {
            return;
        } else if (changesPass && figure.state().chosen) {
            session.reveal = lineOfChoice(*figure.outline(), *figure.state().chosen);
        } else if (const auto opening = openingLineOf(*figure.shader());
                   opening && isNew && !session.graph) {
            session.reveal = Line{0, *opening};
            revealsAtTop_ = true;
        } else if (isNew || session.graph) {
            // The last lines that do something say more than the declarations.
            for (const Outline::Entry& entry : figure.outline()->entries()) {
                if (entry.line.file == 0) session.reveal = entry.line;
            }
        }
    }

    void list(const Figure& figure, const Ui& ui) {
        const SourceFile& file = figure.checked().files[file_];
        listedFile_ = file_;
        listedName_ = file.name();
        runs_ = highlight(file, figure.checked().language, figure.checked().shader.get());
        entries_.clear();
        widest_ = 0;
        for (int line = 1; line <= file.lineCount(); ++line) {
            entries_.push_back({line});
            widest_ = std::max(widest_, textWidth(ui.fonts.code, file.lineText(line)));
        }
        for (const Diagnostic* diagnostic : currentDiagnostics(figure)) {
            if (diagnostic->span.file != file_) continue;
            const int line = file.lineOf(diagnostic->span.begin);
            entries_.insert(std::ranges::upper_bound(entries_, line, {}, &Entry::line),
                            {line, diagnostic});
        }
    }

    bool scrollToRevealed(Session& session) {
        if (!session.reveal || session.reveal->file != file_) return false;
        const int line = std::exchange(session.reveal, std::nullopt)->number;
        const auto index =
            std::ranges::lower_bound(entries_, line, {}, &Entry::line) - entries_.begin();
        const float y = static_cast<float>(index) * kCodeRowHeight;
        const float height = view_.size().y;
        if (std::exchange(revealsAtTop_, false)) {
            ImGui::SetScrollY(y);
        } else if (y < ImGui::GetScrollY() ||
                   y + 3 * kCodeRowHeight > ImGui::GetScrollY() + height) {
            ImGui::SetScrollY(y - height / 2);
        }
        return true;
    }

    static void drawDiagnostic(const Entry& entry, Box box, bool pointed, Ui& ui) {
        const Diagnostic& diagnostic = *entry.diagnostic;
        const ImU32 color = diagnostic.severity == Severity::Error     ? ink::kError
                            : diagnostic.severity == Severity::Warning ? ink::kWarning
                                                                       : ink::kMuted;
        ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, ink::kPane);
        ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, faded(color, 0.14F));
        drawText(ui.fonts.text, box.min + ImVec2(kGutterWidth, 1), color,
                 withoutBackticks(diagnostic.message));
        ui.mark("diagnostic", std::to_string(entry.line), box, diagnostic.message);
        if (pointed) tooltip(diagnostic.message);
    }

    [[nodiscard]] static bool isHighlighted(const Session& session, Line line) {
        const Figure& figure = session.figure;
        const auto& chosen = figure.state().chosen;
        if (chosen && !figure.broken() && lineOfChoice(*figure.outline(), *chosen) == line)
            return true;
        if (!session.graph || line.file != 0) return false;
        const auto& nodes = session.graph->code().nodes;
        return std::ranges::any_of(session.graph->selection(), [&](NodeId id) {
            return nodes.contains(id) &&
                   std::ranges::binary_search(nodes.at(id).lines, line.number);
        });
    }

    void drawLine(Session& session, Ui& ui, Line line, Box box, float codeLeft, bool pointed) {
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        const CodeRow& row = rows_[line.number - 1];
        const std::string number = std::to_string(line.number);
        const bool current = session.debugger.line() == line;
        if (isHighlighted(session, line)) {
            draw.AddRectFilled(box.min, box.max, ink::kChosen);
            draw.AddRectFilled(box.min, {box.min.x + 3, box.max.y}, ink::kAccent);
            ui.mark("highlight", number, box);
        } else if (pointed) {
            draw.AddRectFilled(box.min, box.max, opaque(0xFFFFFF, 10));
        }
        if (session.landing == line) {
            draw.AddRect(box.min, box.max, faded(ink::kAccent, 0.6F));
            ui.mark("landing", "", box, number);
        }
        if (current) {
            draw.AddRectFilled(box.min, box.max, faded(ink::kValue, 0.13F));
            draw.AddTriangleFilled(box.min + ImVec2(6, 5), box.min + ImVec2(14, 10),
                                   box.min + ImVec2(6, 15), ink::kValue);
            ui.mark("step", "", box, number);
        } else if (row.noteColor != 0) {
            draw.AddCircleFilled(box.min + ImVec2(10, 10), 3.5F, row.noteColor);
        }
        drawText(ui.fonts.code,
                 {box.min.x + kGutterWidth - 12 - textWidth(ui.fonts.code, number), box.min.y + 2},
                 current ? ink::kValue : ink::kFaint, number);

        const float opacity = row.dim ? 0.38F : 1;
        const Box code{{box.min.x + kGutterWidth - 2, box.min.y}, {valuesLeft_ - 9, box.max.y}};
        draw.PushClipRect(code.min, code.max, true);
        float x = codeLeft;
        for (const CodeRun& run : runs_[line.number - 1]) {
            if (x > code.max.x) break;
            x += drawText(ui.fonts.code, {x, box.min.y + 2}, faded(inkOf(run.kind), opacity),
                          run.text);
        }
        draw.PopClipRect();
        if (x > code.max.x)
            drawText(ui.fonts.code, {code.max.x - 1, box.min.y + 2}, ink::kMuted, "…");
        ui.mark(row.dim ? "dim" : "line", number, code);
        drawValues(session, ui, row, {{valuesLeft_, box.min.y}, box.max}, number);
        if (pointed && !session.figure.broken()) point(session, ui, line, code, codeLeft);
    }

    static void drawValues(const Session& session, Ui& ui, const CodeRow& row, Box box,
                           const std::string& number) {
        if (row.costShare > 0) {
            ImGui::GetWindowDrawList()->AddRectFilled(
                box.min + ImVec2(2, 3),
                box.min + ImVec2(2 + box.size().x * static_cast<float>(row.costShare), 17),
                faded(ink::kWarning, 0.3F), 2);
        }
        const float opacity = session.figure.stale() ? 0.55F : row.dim ? 0.6F : 1;
        float x = box.min.x + 8;
        for (const ValueCell& cell : row.values) {
            if (cell.swatch) {
                drawSwatch(Box::at({x, box.min.y + 4}, {12, 12}), *cell.swatch);
                x += 14;
            }
            x +=
                drawText(ui.fonts.code, {x, box.min.y + 2}, faded(cell.color, opacity), cell.text) +
                14;
        }
        // The start of a number must not pass for the whole of it.
        if (x - 14 > box.max.x) {
            const ImVec2 corner(box.max.x - textWidth(ui.fonts.code, " …"), box.min.y + 2);
            ImGui::GetWindowDrawList()->AddRectFilled(corner, box.max - ImVec2(0, 2), ink::kRaised,
                                                      3);
            drawText(ui.fonts.code, corner + ImVec2(4, 0), ink::kText, "…");
            ui.mark("cut", number, box);
        }
        if (!row.values.empty()) ui.mark("value", number, box, row.values.back().text);
        if (row.note.empty()) return;
        drawText(ui.fonts.text, {x, box.min.y + 1}, row.noteColor,
                 std::string_view(row.note).substr(0, row.note.find('\n')));
        ui.mark("note", number, box, row.note);
    }

    /// The offset in its file of the character under the pointer.
    [[nodiscard]] static std::optional<std::uint32_t> pointedByte(const SourceFile& file,
                                                                  const Ui& ui, int line,
                                                                  float codeLeft) {
        const std::string_view text = file.lineText(line);
        std::size_t index = 0;
        for (float x = codeLeft; index < text.size();) {
            const std::size_t length =
                std::max<std::size_t>(firstCharacter(text.substr(index)).length, 1);
            x += textWidth(ui.fonts.code, text.substr(index, length));
            if (x > ImGui::GetMousePos().x) break;
            index += length;
        }
        if (index >= text.size()) return {};
        return static_cast<std::uint32_t>(text.data() - file.text().data() + index);
    }

    /// The innermost expression at a byte of a line, which it underlines.
    [[nodiscard]] static std::optional<SiteId> pointedSite(const Figure& figure, const Ui& ui,
                                                           Line line, std::uint32_t byte, Box code,
                                                           float codeLeft) {
        const SourceFile& file = figure.checked().files[line.file];
        const std::string_view text = file.lineText(line.number);
        const auto start = static_cast<std::uint32_t>(text.data() - file.text().data());
        const std::optional<SiteId> site = figure.outline()->siteAt(line.file, byte);
        if (!site || figure.outline()->site(*site).type.scalarCount() == 0) return {};
        const Span span = figure.outline()->site(*site).span;
        const auto xOf = [&](std::uint32_t offset) {
            const float x = codeLeft + textWidth(ui.fonts.code,
                                                 text.substr(0, std::max(offset, start) - start));
            return std::clamp(x, code.min.x, std::max(code.min.x, code.max.x));
        };
        ImGui::GetWindowDrawList()->AddLine({xOf(span.begin), code.max.y - 2},
                                            {xOf(span.end), code.max.y - 2}, ink::kAccent);
        return site;
    }

    void point(Session& session, Ui& ui, Line line, Box code, float codeLeft) {
        Figure& figure = session.figure;
        session.pointedLine = line;
        const float x = ImGui::GetMousePos().x;
        const std::optional<std::uint32_t> byte =
            code.holds(ImGui::GetMousePos())
                ? pointedByte(figure.checked().files[line.file], ui, line.number, codeLeft)
                : std::nullopt;
        const std::optional<SiteId> part =
            byte ? pointedSite(figure, ui, line, *byte, code, codeLeft) : std::nullopt;
        session.pointedByte = byte;
        if (ImGui::IsItemHovered(ImGuiHoveredFlags_DelayShort) && figure.occurrences())
            explain(figure, ui, line, part, x > code.max.x);

        if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
            menuLine_ = line;
            menuLinks_ = nameLinksOn(*figure.shader(), line.file, line.number);
            ImGui::OpenPopup("line");
        }
        if (!ImGui::IsItemDeactivated() || !isClick()) return;
        if (x < code.min.x) {
            session.runTo(line);
            session.wantedPane = "Locals";
            return;
        }
        const std::optional<SiteId> site =
            ImGui::GetIO().KeyCtrl && part ? part : figure.outline()->siteOfLine(line);
        if (site) figure.apply(ToggleSite{*site, !ImGui::GetIO().KeyCtrl});
        if (const auto node = session.graph ? session.graph->shownNode() : std::nullopt)
            session.graph->select({*node});
    }

    void explain(const Figure& figure, Ui& ui, Line line, std::optional<SiteId> part,
                 bool onValues) const {
        const Occurrences& occurrences = *figure.listed();
        const CodeRow& row = rows_[line.number - 1];
        if (!part && (onValues ? row.values.empty() && row.note.empty() : row.note.empty())) return;
        if (!ImGui::BeginTooltip()) return;
        if (part) {
            const ShownValue value = siteValue(occurrences, figure.probed()->inputs, *part);
            ui.value(figure.shader()->language() == Language::Wgsl
                         ? value.name.substr(0, 60) + ": " + value.type.name(Language::Wgsl)
                         : value.type.name() + " " + value.name.substr(0, 60),
                     {}, ink::kText);
            ui.value(value.text(), swatchOf(value));
            ui.markLastItem("tooltip", "", value.text());
            const std::string label = value.standIn ? "a stand-in: set it under Uniforms"
                                                    : occurrences.labelOf(value.event);
            if (!label.empty()) ImGui::TextDisabled("%s", label.c_str());
        } else if (onValues) {
            for (const ValueCell& cell : row.values) {
                ui.value(cell.text, cell.swatch);
                const std::string label = occurrences.labelOf(cell.event);
                if (!label.empty()) ImGui::TextDisabled("%s", label.c_str());
            }
        }
        ImGui::PushTextWrapPos(420);
        if (!row.note.empty()) ImGui::TextColored(ImColor(row.noteColor), "%s", row.note.c_str());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }

    void offerDefinitions(Session& session, Ui& ui) const {
        std::vector<Span> offered;
        for (const NameLink& link : menuLinks_) {
            const Line there = session.figure.outline()->lineOf(link.definition);
            if (there == menuLine_ || std::ranges::count(offered, link.definition) > 0) continue;
            if (offered.empty()) ImGui::Separator();
            offered.push_back(link.definition);
            ImGui::PushID(static_cast<int>(offered.size()));
            if (ui.menuItem(("Go to " + link.name).c_str(),
                            session.figure.outline()->describe(there).c_str()))
                session.goToDefinition(link);
            ImGui::PopID();
        }
    }

    void drawLineMenu(Session& session, Ui& ui) const {
        if (!ImGui::BeginPopup("line")) return;
        Figure& figure = session.figure;
        const std::optional<SiteId> site =
            figure.broken() ? std::nullopt : figure.outline()->siteOfLine(menuLine_);
        if (ui.menuItem("Show its picture", nullptr, site.has_value()))
            figure.apply(ChooseSite{site, true});
        for (const ToolKind* tool :
             site ? toolsForValue(*figure.outline(), *site, {}, figure.hasClock())
                  : std::vector<const ToolKind*>()) {
            if (!ui.menuItem(std::string(tool->forValue.label).c_str())) continue;
            figure.apply(OpenTool{{tool, site}});
            session.wantedPane = paneTitleOf(*tool);
        }
        if (ui.menuItem("Run to this line")) {
            session.runTo(menuLine_);
            session.wantedPane = "Locals";
        }
        if (ui.menuItem("Copy its value", nullptr, site && figure.occurrences())) {
            const ShownValue value = siteValue(*figure.listed(), *site);
            if (!value.words.empty())
                ImGui::SetClipboardText(
                    formatExact(value.type, value.words, figure.shader()->language()).c_str());
        }
        offerDefinitions(session, ui);
        ImGui::EndPopup();
    }

    std::uint32_t source_ = 0;
    std::uint32_t moves_ = 0;
    std::uint32_t file_ = 0;
    std::uint32_t listedFile_ = 0;
    std::string listedName_;
    std::string pass_;
    std::set<std::string> opened_;  // The passes' files that have been shown.
    Tracker<std::optional<ChosenSite>, std::string> chosen_;
    std::vector<std::vector<CodeRun>> runs_;
    std::vector<Entry> entries_;
    float widest_ = 0;
    RowsKey rowsKey_;
    std::vector<CodeRow> rows_;
    Line menuLine_;
    std::vector<NameLink> menuLinks_;
    bool revealsAtTop_ = false;
    std::optional<float> valuesShare_;  // Of the pane's width, once the divider has been moved.

    Box view_;
    float valuesLeft_ = 0;
};

}  // namespace

std::unique_ptr<Pane> makeCodePane() { return std::make_unique<CodePane>(); }

}  // namespace fragscope
