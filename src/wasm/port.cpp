// All that a WebAssembly module exports: a script writes a Message into a Port, sends it, and reads
// the answer from there. web/api/client.ts is the other side.

#include "wasm/port.h"

#include <emscripten.h>

#include <utility>

namespace fragscope {

struct Port {
    std::unique_ptr<api::Service> service;
    api::Message request{};
    api::Message answer{};  // It lasts until the next request begins.
};

extern "C" {

EMSCRIPTEN_KEEPALIVE Port* openPort() { return new Port{makeService()}; }

/// Returns where to write the request's JSON.
EMSCRIPTEN_KEEPALIVE char* beginRequest(Port* port, std::size_t length) {
    port->answer = {};
    port->request = {std::string(length, '\0')};
    return port->request.json.data();
}

/// Returns where to write the request's next attachment.
EMSCRIPTEN_KEEPALIVE std::uint8_t* attach(Port* port, std::size_t length) {
    std::vector<std::uint8_t>& bytes = port->request.attachments.emplace_back().data;
    bytes.resize(length);
    return bytes.data();
}

/// Returns the answer's JSON, which ends at a zero byte.
EMSCRIPTEN_KEEPALIVE const char* sendRequest(Port* port) {
    port->answer = port->service->answer(std::exchange(port->request, {}));
    return port->answer.json.c_str();
}

EMSCRIPTEN_KEEPALIVE std::size_t attachmentCount(const Port* port) {
    return port->answer.attachments.size();
}

EMSCRIPTEN_KEEPALIVE const std::uint8_t* attachmentStart(const Port* port, std::size_t index) {
    return port->answer.attachments[index].data.data();
}

EMSCRIPTEN_KEEPALIVE std::size_t attachmentLength(const Port* port, std::size_t index) {
    return port->answer.attachments[index].data.size();
}

}  // extern "C"

}  // namespace fragscope
