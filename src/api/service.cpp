#include "api/service.h"

#include <nlohmann/json.hpp>
#include <utility>

namespace fragscope::api {

void Exchange::refuse(std::string message) const {
    fail({FailureKind::Malformed, std::move(message)});
}

void Exchange::fail(Failure failure) const { encode(answer_.member("failure"), failure); }

Message Service::answer(Message request) {
    // `json::parse` would also bring in a second parser, for a callback that there never is.
    nlohmann::json envelope;
    const std::string_view text = request.json;
    nlohmann::detail::json_sax_dom_parser<nlohmann::json,
                                          decltype(nlohmann::detail::input_adapter(text))>
        builder(envelope, false);
    const bool isJson = nlohmann::json::sax_parse(text, &builder);
    Reader::Source source{std::move(request.attachments)};
    const Reader reader(envelope, source);

    Message answer;
    nlohmann::ordered_json json;
    const Writer writer(json, answer.attachments);
    writer.beginObject(1);

    const Exchange exchange(reader, source, writer);
    if (std::string name; !isJson) {
        exchange.refuse("the message is not JSON in UTF-8");
    } else if (exchange.take("name", name)) {
        handle(name, exchange);
    }
    // A reply may quote a piece of text that was cut in the middle of a character.
    answer.json = json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    return answer;
}

}  // namespace fragscope::api
