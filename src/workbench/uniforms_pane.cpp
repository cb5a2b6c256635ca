#include <algorithm>
#include <cmath>

#include "draw/builtin_images.h"
#include "figure/view.h"
#include "inspect/format.h"
#include "workbench/pane.h"

namespace fragscope {
namespace {

constexpr float kSamplerOptionWidth = 66;

/// Returns whether it changed `values`, which are one of the control's rows.
bool editRow(const Control& control, std::span<double> values, NumberFields& numbers) {
    const std::size_t count = values.size();
    const bool whole = control.uniform->type.base != Base::Float;
    switch (control.kind) {
        case ControlKind::Switch: {
            bool changed = false;
            ImGui::BeginGroup();
            for (int i = 0; i < std::ssize(values); ++i) {
                if (i > 0) ImGui::SameLine();
                bool on = values[i] != 0;
                ImGui::PushID(i);
                changed = ImGui::Checkbox("##value", &on) || changed;
                ImGui::PopID();
                values[i] = on ? 1 : 0;
            }
            ImGui::EndGroup();
            return changed;
        }
        case ControlKind::Color: return numbers.editColor(values);
        case ControlKind::Choice: {
            const std::vector<std::string>& choices = control.uniform->annotation.choices;
            std::vector<const char*> labels(choices.size());
            std::ranges::transform(choices, labels.begin(), &std::string::c_str);
            int index = static_cast<int>(values[0]);
            const bool changed =
                ImGui::Combo("##value", &index, labels.data(), static_cast<int>(labels.size()));
            values[0] = index;
            return changed;
        }
        case ControlKind::Slider: {
            const Annotation::Range& range = control.range;
            // One number has the decimals that it has in a figure.
            const std::string text = count == 1 ? control.textOf(values[0]) : "";
            const std::size_t point = text.find('.');
            const bool plain = count == 1 && text.find('e') == std::string::npos;
            const std::string format =
                plain
                    ? "%." +
                          std::to_string(point == std::string::npos ? 0 : text.size() - point - 1) +
                          "f"
                    : "%.4g";
            if (!numbers.edit(values, {format.c_str(), range.low, range.high})) return false;
            if (numbers.typed()) return true;
            for (double& value : values) {
                value = range.low + std::round((value - range.low) / range.step) * range.step;
            }
            return true;
        }
        case ControlKind::Number:
        case ControlKind::Handle: break;
    }
    return numbers.edit(values,
                        {.format = whole ? "%.0f" : "%.5g", .speed = whole ? 0.1F : 0.005F});
}

class UniformsPane final : public Pane {
public:
    [[nodiscard]] const char* title() const override { return "Uniforms"; }

    bool draw(Session& session, Ui& ui) override {
        Figure& figure = session.figure;
        if (!figure.shader() || !ImGui::BeginTable("uniforms", 2)) return false;
        ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthFixed);
        ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch);
        // By index: setting a uniform makes the controls anew.
        for (std::size_t i = 0; i < figure.controls().size(); ++i) {
            const Control& control = figure.controls()[i];
            std::vector<double> values = control.values;
            const std::string name = control.uniform->name;
            const bool held = control.isOfInput() && figure.state().uniforms.contains(name);
            if (editControl(control, values, ui))
                session.status = figure.apply(SetUniform{name, std::move(values)}).value_or("");
            if (held) drawRelease(figure, name, ui);
        }
        for (const Uniform& uniform : figure.shader()->uniforms) {
            // The control may be made from another pass's declaration.
            const bool controlled = std::ranges::any_of(
                figure.controls(),
                [&](const Control& each) { return each.uniform->name == uniform.name; });
            if (controlled || !uniform.used || uniform.host == HostInput::CubeFace) continue;
            if (uniform.type.base == Base::Sampler) {
                drawSampler(session, uniform, ui);
            } else {
                drawFed(figure, uniform, ui);
            }
        }
        drawInputs(figure, ui);
        ImGui::EndTable();
        return false;
    }

private:
    static void beginRow(Ui& ui, const std::string& name, const std::string& description,
                         ImU32 color = ink::kGood) {
        ImGui::TableNextColumn();
        ImGui::PushFont(ui.fonts.code);
        ImGui::AlignTextToFramePadding();
        ImGui::TextColored(ImColor(color), "%.32s", name.c_str());
        ImGui::PopFont();
        hint(description.c_str());
        ImGui::TableNextColumn();
    }

    static void showFixed(Ui& ui, const std::string& name, const std::string& text) {
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
        ui.value(text);
        ui.markLastItem("given", name, text);
    }

    static void drawRelease(Figure& figure, const std::string& name, Ui& ui) {
        ImGui::TableNextColumn();
        ImGui::TableNextColumn();
        if (ui.button(("Unset " + name).c_str(), "Back to what feeds it, or to its stand-in"))
            figure.apply(HoldInput{name, false});
    }

    /// Those of the stage on show that have no control, and the other stage's stand-ins.
    static void drawInputs(Figure& figure, Ui& ui) {
        const Probed* probed = figure.probed();
        if (!probed) return;
        std::vector<const Uniform*> standIns = standInsOf(*figure.shader(), figure.inputs());
        std::string pressed;
        const auto offer = [&](const std::string& name) {
            ImGui::PushID(name.c_str());
            if (ImGui::SmallButton("stand-in")) pressed = name;
            ImGui::PopID();
            ui.markLastItem("stand-in", name);
            hint("Nothing feeds this input. Click to set it.");
        };
        for (const Trace::Input& input : probed->trace.inputs) {
            const Variable& variable = *input.variable;
            const auto isOwn = [&](const Control& each) {
                return each.uniform->name == variable.name;
            };
            if (variable.storage == Storage::Uniform ||
                std::ranges::any_of(figure.controls(), isOwn))
                continue;
            beginRow(ui, variable.name, variable.comment, ink::kText);
            showFixed(ui, variable.name, formatValue(variable.type, input.value));
            if (std::erase(standIns, findSettable(*figure.shader(), variable.name)) == 0) continue;
            // It goes under a value that leaves it no room.
            const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
            if (ImGui::GetItemRectMax().x + textWidth(ui.fonts.text, "stand-in") + 28 < right)
                ImGui::SameLine();
            offer(variable.name);
        }
        for (const Uniform* input : standIns) {
            beginRow(ui, input->name, input->variable->comment, ink::kText);
            offer(input->name);
        }
        if (!pressed.empty()) figure.apply(HoldInput{pressed});
    }

    /// Returns whether it changed `values`.
    static bool editControl(const Control& control, std::span<double> values, Ui& ui) {
        const Uniform& uniform = *control.uniform;
        bool changed = false;
        for (const std::string& row : control.rowNames()) {
            beginRow(ui, control.label + row, uniform.annotation.description);
            ImGui::PushID((uniform.name + row).c_str());
            ImGui::SetNextItemWidth(-1);
            changed = editRow(control, values.first(control.rowLength()), ui.numbers) || changed;
            ui.markLastItem("uniform", uniform.name + row, control.textOf(values[0]));
            ImGui::PopID();
            values = values.subspan(control.rowLength());
        }
        return changed;
    }

    /// The buffers, the keyboard, the shader's own images and the built-in ones that suit it.
    static std::vector<std::string> imagesFor(const Figure& figure, const Uniform& sampler) {
        std::vector<std::string> images{""};
        const auto offerLive = [&](std::string_view name) {
            if (isLiveImage(name) && samplerTypeFor(name).sampler == sampler.type.sampler)
                images.emplace_back(name);
        };
        for (const GoodPass& pass : *figure.passes()) offerLive(pass.name);
        offerLive(kKeyboardImage);
        for (const auto& [file, levels] : figure.bundle().images) images.push_back(file);
        for (const BuiltinImage& image : builtinImages()) {
            if (image.shape == sampler.type.sampler.shape || isBasicImage(image.name))
                images.emplace_back(image.name);
        }
        return images;
    }

    /// Returns whether it changed `option`.
    template <typename Option>
    static bool editOption(const std::string& id, const std::array<std::string_view, 3>& names,
                           Option& option, Ui& ui) {
        const Option before = option;
        const std::string shown(names.at(static_cast<std::size_t>(option)));
        ImGui::SetNextItemWidth(kSamplerOptionWidth);
        if (ImGui::BeginCombo(("##" + id).c_str(), shown.c_str(), ImGuiComboFlags_NoArrowButton)) {
            for (std::size_t i = 0; i < names.size(); ++i) {
                if (ui.menuItem(std::string(names.at(i)).c_str())) option = static_cast<Option>(i);
            }
            ImGui::EndCombo();
        }
        ui.markLastItem(id, "", shown);
        return option != before;
    }

    /// Each of its elements gets a menu of images, a filter and a wrap.
    static void drawSampler(Session& session, const Uniform& sampler, Ui& ui) {
        Figure& figure = session.figure;
        const auto labelOf = [](const std::string& image) {
            return image.empty() ? "no image" : image.c_str();
        };
        for (std::uint32_t i = 0; i < sampler.imageCount(); ++i) {
            const TextureChoice was = textureOf(figure, sampler, i);
            SetTexture next{samplerElement(sampler, i).name, was.image, was.sampling.filter,
                            was.sampling.wrap[0]};
            beginRow(ui, next.sampler, sampler.annotation.description);
            if (figure.captured() && was.image.empty()) {
                showFixed(ui, next.sampler, "as on the page");
                continue;
            }
            const bool oneRow = ImGui::GetContentRegionAvail().x > 4 * kSamplerOptionWidth;
            ImGui::SetNextItemWidth(oneRow ? -2 * (kSamplerOptionWidth + 4) - 1 : -1);
            if (ImGui::BeginCombo(("##" + next.sampler).c_str(), labelOf(was.image))) {
                for (const std::string& image : imagesFor(figure, sampler)) {
                    if (ui.menuItem(labelOf(image))) next.image = image;
                }
                ImGui::EndCombo();
            }
            ui.markLastItem("given", next.sampler, labelOf(was.image));
            bool changed = next.image != was.image;
            // What suits a picture seldom suits a buffer.
            if (const Sampling usual = usualSampling(next.image);
                usual != usualSampling(was.image)) {
                next.filter = usual.filter;
                next.wrap = usual.wrap[0];
            }
            if (oneRow) ImGui::SameLine(0, 4);
            changed |= editOption("filter " + next.sampler, kFilterNames, next.filter, ui);
            ImGui::SameLine(0, 4);
            changed |= editOption("wrap " + next.sampler, kWrapNames, next.wrap, ui);
            if (changed) session.status = figure.apply(next).value_or("");
        }
    }

    /// One that the host or the camera feeds.
    static void drawFed(const Figure& figure, const Uniform& uniform, Ui& ui) {
        beginRow(ui, uniform.name, uniform.annotation.description);
        const auto words =
            std::span(figure.inputs().uniforms).subspan(uniform.offset, uniform.type.scalarCount());
        showFixed(ui, uniform.name, formatValue(uniform.type, words));
    }
};

}  // namespace

std::unique_ptr<Pane> makeUniformsPane() { return std::make_unique<UniformsPane>(); }

}  // namespace fragscope
