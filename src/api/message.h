#pragma once

// What passes between a script and the core, and the few types that JSON cannot carry by itself.

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace fragscope::api {

/// Bulk data, such as an image's texels. It travels beside the JSON, which holds
/// `{"$bytes": INDEX}` in its place. A script has it as a Uint8Array.
struct Bytes {
    std::vector<std::uint8_t> data;
};

/// A request is `{"name": NAME, "request": {…}}`, with `"figure": NUMBER` if it is for a figure.
/// The answer is `{"reply": …}` or `{"failure": {"kind": …, "message": …}}`.
struct Message {
    std::string json;
    std::vector<Bytes> attachments{};
};

/// A number that may be `"nan"`, `"inf"` or `"-inf"`. A request's plain `double` must be finite.
struct AnyNumber {
    double value = 0;
};

/// A reply that is JSON text already, with the members of `Shape`. It travels beside the message,
/// which holds `{"$json": INDEX}`, and so is never a tree in the core's memory.
template <typename Shape>
struct Prewritten {
    std::string json;
};

/// The reply that says nothing, which is `null`.
using Done = std::monostate;

enum class FailureKind : std::uint8_t {
    Malformed,  // The sender's bug: it is not a request of this service, whatever the state.
    NoShader,   // No text has compiled yet, or the question is about a text that has errors.
    NoValues,   // The shader has not been probed yet.
    NotFound,   // It names a site, a line, a file or an option that does not exist.
    Refused,    // What the reader gave cannot be used. The message is fit to show.
};

struct Failure {
    FailureKind kind = FailureKind::Malformed;
    std::string message;
};

/// What a handler returns if it may fail.
template <typename Reply>
using Result = std::variant<Reply, Failure>;

}  // namespace fragscope::api
