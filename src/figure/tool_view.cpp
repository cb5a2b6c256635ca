#include "figure/tool_view.h"

#include <algorithm>
#include <cmath>

#include "inspect/format.h"

namespace fragscope {
namespace {

constexpr std::size_t kMostNamesListed = 8;
constexpr std::size_t kLinesInSight = 80;
constexpr std::size_t kCostliestLines = 3;
constexpr const char* kPartialNote = " This pixel's run was cut short, so the answer is partial.";

std::string capitalised(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

std::string listOfNames(const std::vector<std::string>& names) {
    std::string text;
    for (std::size_t i = 0; i < std::min(names.size(), kMostNamesListed); ++i) {
        text += (i == 0 ? "`" : i + 1 == names.size() ? " and `" : ", `") + names[i] + "`";
    }
    return names.size() > kMostNamesListed
               ? text + " and " + std::to_string(names.size() - kMostNamesListed) + " more"
               : text;
}

std::string percentOf(double part, double whole) {
    const double percent = 100 * part / whole;
    if (percent < 1 || (percent > 99 && part < whole)) return percent < 1 ? "under 1%" : "over 99%";
    return formatBrief(std::round(percent)) + "%";
}

class ToolViewWriter {
public:
    explicit ToolViewWriter(const Inspector& inspector)
        : inspector_(inspector),
          figure_(inspector.figure()),
          outline_(*figure_.outline()),
          asked_(figure_.state().tool),
          roles_(inspector.roles()),
          findings_(inspector.findings()),
          result_(inspector.survey().result()) {}

    ToolView write() {
        if (inspector_.survey().busy()) view_.progress = inspector_.survey().progress();
        if (inspector_.overlay() && result_->legend) view_.legend = &*result_->legend;
        switch (roles_.tool) {
            case Tool::Why: writeWhy(); break;
            case Tool::Problems: writeProblems(); break;
            case Tool::Cost: writeCost(); break;
            case Tool::Ray: writeRay(); break;
            case Tool::Plot: writePlot(); break;
            case Tool::Gpu: writeGpu(); break;
            default: writeField(); break;
        }
        if (result_ && result_->exhausted) {
            view_.text +=
                " The scan stopped at a pixel that never finished, so the answer is partial.";
        }
        return std::move(view_);
    }

private:
    [[nodiscard]] std::string subjectName() const {
        return "`" + outline_.partOf(*roles_.subject, roles_.scalar).name + "`";
    }

    /// For a vector, and for the output.
    void addComponentPicker(bool offersAll) {
        const Type type =
            roles_.subject ? outline_.site(*roles_.subject).type : Type::of(Base::Float, 4);
        if (!type.isVector()) return;
        const char* letters =
            !roles_.subject || outline_.isColor(*roles_.subject) ? "rgba" : "xyzw";
        ToolPicker picker{"Component"};
        for (int i = offersAll ? -1 : 0; i < type.rows; ++i) {
            ToolOption option{i < 0 ? "all" : std::string(1, letters[i]), roles_};
            option.choice.scalar = i < 0 ? std::nullopt : std::optional<std::uint32_t>(i);
            option.selected = offersAll ? option.choice.scalar == roles_.scalar
                                        : option.choice.scalar == roles_.scalar.value_or(0);
            picker.options.push_back(std::move(option));
        }
        view_.pickers.push_back(std::move(picker));
    }

    void addSitePicker(std::string label, std::vector<SiteId> sites,
                       std::optional<SiteId> ToolChoice::* role) {
        const std::optional<SiteId> current = roles_.*role;
        if (current && std::ranges::find(sites, *current) == sites.end())
            sites.insert(sites.begin(), *current);
        ToolPicker picker{std::move(label), current && !(asked_.*role)};
        if (!current) picker.options.push_back({"choose…", asked_, {}, {}, true});
        for (const SiteId site : sites) {
            ToolOption option{site == kNoSite ? "pixels"
                                              : outline_.nameOf(site) + ", " +
                                                    outline_.describe(outline_.lineOf(site)),
                              role == &ToolChoice::subject ? ToolChoice{roles_.tool} : roles_};
            option.choice.*role = site;
            option.selected = site == current;
            picker.options.push_back(std::move(option));
        }
        view_.pickers.push_back(std::move(picker));
    }

    void writeWhy() {
        const bool discarded = figure_.probed() && figure_.probed()->trace.discarded;
        view_.title = roles_.subject ? "Why " + subjectName() + " has this value"
                      : discarded    ? "Why this pixel is discarded"
                                     : "Why this pixel has this colour";
        addComponentPicker(true);
        if (!findings_.why || findings_.why->lines.empty()) {
            if (!findings_.pending)
                view_.text =
                    roles_.subject ? "It did not run at this pixel." : "No line fed this pixel.";
            return;
        }
        const Why& why = *findings_.why;
        std::vector<std::string> functions;
        for (SiteId id = 0; id < why.sites.size(); ++id) {
            const Site& site = outline_.site(id);
            if (!why.sites[id] || !isCall(site) || site.hidden) continue;
            const std::string& name = site.expr->function->name;
            if (std::ranges::find(functions, name) == functions.end()) functions.push_back(name);
        }
        std::vector<std::string> givens;
        for (const Variable* given : why.givens) {
            if (!given->name.starts_with("webgl_")) givens.push_back(given->name);
        }
        view_.text = "Only the lit lines fed it";
        if (!functions.empty()) view_.text += ", through " + listOfNames(functions);
        if (!givens.empty()) view_.text += ", from " + listOfNames(givens);
        view_.text += why.partial ? std::string(".") + kPartialNote : ".";
        if (figure_.listing().lines.size() > kLinesInSight) addLitFunctions(why);
    }

    /// A way to the lit lines of long code. GLSL defines before use, so callers come first.
    void addLitFunctions(const Why& why) {
        for (const Function& function : outline_.program().functions) {
            Span end = function.span;
            end.begin = end.end;
            if (!function.body || end.file != 0) continue;
            const auto first = std::ranges::lower_bound(why.lines, outline_.lineOf(function.span));
            const auto last = std::ranges::upper_bound(why.lines, outline_.lineOf(end));
            if (first >= last) continue;
            const auto later = [&](const ToolOption& item) { return item.line < *first; };
            view_.items.insert(
                std::ranges::find_if(view_.items, later),
                {function.name + " · " + countOf(last - first, "line"), asked_, {}, *first});
        }
    }

    void writeProblems() {
        view_.title = "Problems";
        if (!result_) {
            view_.text = "Running every pixel…";
            return;
        }
        const double pixels = 1.0 * result_->request.inputs.width * result_->request.inputs.height;
        view_.text =
            result_->problems.empty()
                ? "No pixel makes a NaN or an infinity, or does what GLSL leaves undefined."
                : "The tinted pixels have one. Choose a problem to see its pixels alone.";
        // With one chosen, it is that one which the tint and the pin are about.
        const auto& hazards = findings_.hazards;
        auto here = std::ranges::find(hazards, asked_.problem.value_or(kNoSite), &HazardNote::site);
        if (here == hazards.end()) here = hazards.begin();
        if (here != hazards.end()) {
            view_.text =
                "At this pixel, " + outline_.describe(here->line) + ": " + here->message + ".";
        }
        for (const FrameProblem& problem : result_->problems) {
            ToolOption item{capitalised(outline_.describe(problem.line)) + ": " + problem.message +
                                (problem.reachesOutput ? "" : ", unused there") + " · " +
                                countOf(problem.pixelCount, "pixel") + ", " +
                                percentOf(problem.pixelCount, pixels),
                            asked_, problem.example, problem.line, asked_.problem == problem.site};
            item.choice.problem = problem.site;
            view_.items.push_back(std::move(item));
        }
        if (asked_.problem && result_->problems.size() > 1) {
            view_.actions.push_back({"Tint all", ToolChoice{Tool::Problems}});
        }
    }

    void writeCost() {
        view_.title = "Cost";
        if (const Probed* probed = figure_.probed()) {
            view_.text = "This pixel takes " + countOf(probed->trace.operations, "operation") +
                         "; each line shows its own. ";
        }
        if (!result_) return;
        view_.text += "The average is " + formatBrief(std::round(result_->meanOperations)) +
                      " and the most " + std::to_string(result_->mostOperations) + ".";
        std::vector<LineCost> costs = result_->costs;
        while (!costs.empty() && view_.items.size() < kCostliestLines) {
            const auto most = std::ranges::max_element(costs, {}, &LineCost::operations);
            view_.items.push_back({capitalised(outline_.describe(most->line)) + ": " +
                                       percentOf(most->operations, result_->meanOperations) +
                                       " of the frame",
                                   asked_,
                                   {},
                                   most->line});
            costs.erase(most);
        }
    }

    void writeField() {
        view_.title = "Is " + subjectName() + " a distance?";
        addComponentPicker(false);
        if (roles_.partner) addSitePicker("Position", inspector_.partners(), &ToolChoice::partner);
        ToolOption map{"Slope map", asked_, {}, {}, roles_.tool == Tool::Slope};
        map.choice.tool = map.selected ? Tool::Distance : Tool::Slope;
        view_.actions.push_back(std::move(map));
        if (!findings_.field) {
            if (!findings_.pending)
                view_.text = "Here it does not run, or the position does not follow the pixel.";
            return;
        }
        const FieldCheck& field = *findings_.field;
        view_.text = "It claims " + formatBrief(field.distance) + ". " + field.message +
                     (field.partial ? kPartialNote : "");

        const Viewport& viewport = figure_.viewport();
        const glm::dvec2 stageFromPx =
            viewport.size / glm::dvec2(viewport.frame.x, -viewport.frame.y);
        FieldShape& shape = view_.shape.emplace();
        shape.center =
            viewport.stageFromPosition(viewport.positionFromPixel(figure_.probed()->trace.pixel));
        for (std::size_t i = 0; i < shape.axes.size(); ++i) {
            shape.axes.at(i) =
                field.slope.unitAxesPx.at(i) * stageFromPx * std::abs(field.distance);
        }
        const glm::dvec2 uphill = field.slope.uphillPx * stageFromPx;
        if (field.slope.steepness > 0)
            shape.uphill = uphill * (field.slope.steepness / std::hypot(uphill.x, uphill.y));
        shape.sound = field.verdict != FieldVerdict::Overstated;
    }

    void writeRay() {
        view_.title = "Steps along the ray";
        if (roles_.subject || !inspector_.subjects().empty()) {
            addSitePicker("Distance", inspector_.subjects(), &ToolChoice::subject);
        }
        if (roles_.subject) {
            addComponentPicker(false);
            addSitePicker("Travel", inspector_.partners(), &ToolChoice::partner);
        }
        if (findings_.march) {
            view_.march = &*findings_.march;
            view_.text = view_.march->message + (view_.march->partial ? kPartialNote : "");
        } else if (view_.pickers.empty() || (roles_.subject && roles_.partner)) {
            if (!findings_.pending) view_.text = "No marching loop ran at this pixel.";
        } else {
            view_.text =
                "Choose the scene's distance, and how far the ray has come or where it has got to.";
        }
    }

    void writePlot() {
        const int row = result_ ? result_->request.row : figure_.pixel().y;
        view_.title = subjectName() + " along row " + std::to_string(row);
        addComponentPicker(true);
        if (result_) view_.plot = &result_->plot;
    }

    void writeGpu() {
        const GpuStatusLine status = gpuStatus(inspector_);
        view_.title = status.summary;
        view_.text = status.detail;
        const GpuCheck::Answer* answer = inspector_.gpu().answer();
        if (asked_.followGpu) {
            view_.text += figure_.hasStandIn()
                              ? " The values beside the code are the GPU's."
                              : " The values beside the code are the CPU's until the GPU answers.";
        }
        if (!answer && !asked_.followGpu) return;
        if (answer && answer->comparison.difference) {
            view_.actions.push_back({"Go to the line",
                                     asked_,
                                     {},
                                     outline_.lineOf(answer->comparison.difference->site)});
        }
        ToolOption follow{"Follow the GPU's values", asked_, {}, {}, asked_.followGpu};
        follow.choice.followGpu = !asked_.followGpu;
        view_.actions.push_back(std::move(follow));
    }

    const Inspector& inspector_;
    const Figure& figure_;
    const Outline& outline_;
    const ToolChoice& asked_;
    const ToolChoice& roles_;
    const Findings& findings_;
    const SurveyResult* result_;
    ToolView view_;
};

}  // namespace

std::optional<ToolView> toolView(const Inspector& inspector) {
    if (inspector.roles().tool == Tool::None || !inspector.current()) return std::nullopt;
    return ToolViewWriter(inspector).write();
}

void take(const ToolOption& option, Inspector& inspector, Figure& figure) {
    inspector.open(option.choice);
    if (option.pixel) figure.pin(*option.pixel);
}

GpuStatusLine gpuStatus(const Inspector& inspector) {
    const GpuCheck& check = inspector.gpu();
    if (inspector.figure().broken()) {
        return {GpuMood::Unknown, "GPU not checked", "The text has errors, so it has not run."};
    }
    if (!check.failure().empty()) {
        return {
            GpuMood::Unknown, "GPU not checked",
            "The GPU cannot be asked: " + check.failure() + ". These values are the CPU's alone."};
    }
    if (check.declined()) {
        return {GpuMood::Unknown, "Check the GPU",
                "This shader is heavy, so the GPU is asked only on request."};
    }
    const GpuCheck::Answer* answer = check.answer();
    if (!answer) return {GpuMood::Waiting, "Asking the GPU…", ""};

    const GpuVerdict verdict = answer->comparison.verdict;
    GpuStatusLine status{GpuMood::Unknown, answer->comparison.summary, answer->comparison.detail};
    if (verdict == GpuVerdict::Agrees) status.mood = GpuMood::Agrees;
    if (verdict == GpuVerdict::Differs || verdict == GpuVerdict::ColorDiffers)
        status.mood = GpuMood::Differs;
    if (answer->earlierTime) {
        const std::string moment = "at " + formatBrief(*answer->earlierTime) + " s";
        status.summary += " (" + moment + ")";
        status.detail += " That was " + moment + "; pause to check the moment shown.";
    }
    return status;
}

}  // namespace fragscope
