#include "api/service.h"

#include <nlohmann/json.hpp>
#include <utility>

namespace fragscope::api {

void Exchange::refuse(std::string message) const {
    fail({FailureKind::Malformed, std::move(message)});
}

void Exchange::fail(Failure failure) const { encode(answer_.member("failure"), failure); }

Message Service::answer(Message request) {
    const auto envelope = nlohmann::json::parse(std::string_view(request.json), nullptr, false);
    Reader::Source source{std::move(request.attachments)};
    const Reader reader(envelope, source);

    Message answer;
    nlohmann::ordered_json json;
    const Writer writer(json, answer.attachments);
    writer.beginObject(1);

    const Exchange exchange(reader, source, writer);
    if (std::string name; envelope.is_discarded()) {
        exchange.refuse("the message is not JSON in UTF-8");
    } else if (exchange.take("name", name)) {
        handle(name, exchange);
    }
    // A reply may quote a piece of text that was cut in the middle of a character.
    answer.json = json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    return answer;
}

}  // namespace fragscope::api
