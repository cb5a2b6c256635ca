#include "script.h"

#include <algorithm>
#include <memory>
#include <utility>

namespace fragscope::api {
namespace {

class RecordingScreen final : public Screen {
public:
    explicit RecordingScreen(ShownPictures& shown) : shown_(&shown) {}

    void show(GpuFrame& /*frame*/, const Painting& /*painting*/, int /*width*/,
              int /*height*/) override {
        ++shown_->fromGpu;
    }
    void show(const Image& image) override { shown_->fromCpu = image; }

private:
    ShownPictures* shown_;
};

void listPlaces(const Json& json, const Json::json_pointer& place,
                std::vector<Json::json_pointer>& places) {
    places.push_back(place);
    if (!json.is_structured()) return;
    for (const auto& member : json.items())
        listPlaces(member.value(), place / member.key(), places);
}

}  // namespace

Json parsed(const std::string& text) { return Json::parse(text); }

Json Script::send(const std::string& name, const Json& request) {
    Json message{{"name", name}};
    if (!request.is_null()) message["request"] = request;
    if (figure_) message["figure"] = *figure_;
    Message answer = service_->answer({message.dump(), attachments});
    received_ = std::move(answer.attachments);
    return parsed(answer.json);
}

Json Script::ask(const std::string& name, const Json& request) {
    Json answer = send(name, request);
    EXPECT_TRUE(answer.contains("reply")) << name << " " << request << ": " << answer;
    return answer["reply"];
}

std::string Script::failureOf(const std::string& name, const Json& request) {
    return send(name, request).value("/failure/kind"_json_pointer, "none");
}

std::string Script::messageOf(const std::string& name, const Json& request) {
    return send(name, request).value("/failure/message"_json_pointer, "");
}

ByteList Script::bytesOf(const Json& marker) const {
    return received_.at(marker.at("$bytes")).data;
}

Json Script::prewritten(const Json& marker) const {
    const ByteList& bytes = received_.at(marker.at("$json")).data;
    return parsed({bytes.begin(), bytes.end()});
}

void expectDamageIsMalformed(Script& script, const std::string& name, const Json& sample,
                             const Json& optional) {
    if (sample.is_null()) return;
    EXPECT_EQ(script.failureOf(name), "malformed") << name;
    std::vector<Json::json_pointer> places;
    listPlaces(sample, Json::json_pointer(), places);
    for (const Json::json_pointer& place : places) {
        const Json& good = sample.at(place);
        for (const Json& wrong : parsed(R"([true, 1, "x", [], {}])")) {
            if (wrong.type() == good.type() || (wrong.is_number() && good.is_number())) continue;
            Json damaged = sample;
            damaged[place] = wrong;
            EXPECT_EQ(script.failureOf(name, damaged), "malformed") << name << " " << damaged;
        }
        if (place.empty() || !sample.at(place.parent_pointer()).is_object()) continue;
        Json damaged = sample;
        damaged[place.parent_pointer()].erase(place.back());
        const bool mayLack = std::ranges::count(optional, Json(name + place.to_string())) > 0;
        EXPECT_EQ(script.failureOf(name, damaged) != "malformed", mayLack)
            << name << " " << damaged;
    }
}

GlContext::Opened openEgl(const char* /*canvas*/) { return GlContext::open(); }

FigurePage::FigurePage(bool live)
    : engine(std::make_unique<RecordingScreen>(shown), openEgl),
      number(page.ask("openFigure", {{"live", live}})) {
    figure.ask("resize", {{"width", 40}, {"height", 20}, {"pixelRatio", 1}});
}

FigurePage::FigurePage(const std::string& text) : FigurePage(false) {
    load(text);
    settle();
}

Json FigurePage::load(const std::string& text) {
    return figure.ask("load", {{"main", "a.frag"}, {"files", {{"a.frag", text}}}});
}

void FigurePage::settle() {
    while (figure.ask("update", {{"seconds", 0}, {"budgetSeconds", "inf"}}) == true) {
    }
}

Json FigurePage::changes() {
    Json view = figure.ask("view", {{"known", known_}});
    known_ = view["revisions"];
    return view;
}

Json FigurePage::read(const std::string& name) {
    figure.ask("updateValues", {{"budgetSeconds", "inf"}});
    return figure.ask("read", {{"name", name}})["value"];
}

Json FigurePage::siteOf(int line, const std::string& text) {
    const Json request{{"path", Json::array()}, {"line", line}, {"unfolded", Json::array()}};
    const Json details = figure.ask("describeLine", request);
    for (const Json& expression : details.at("expressions")) {
        if (expression.at("name") == text) return expression.at("site");
    }
    ADD_FAILURE() << "no `" << text << "` in " << details;
    return {};
}

std::string shaderDoing(const std::string& statements, const std::string& declarations) {
    return "#version 300 es\nprecision highp float;\nout vec4 color; " + declarations +
           "\nvoid main() {\n" + statements + "\n}\n";
}

}  // namespace fragscope::api
