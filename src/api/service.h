#pragma once

// How a request finds its handler. To add one, write a struct, a function that takes it, and a row:
//
//     struct SetTime { double seconds = 0; };
//     Done setTime(OpenFigure& open, const SetTime& request);
//     route<setTime>("setTime"),
//
// A handler that takes its subject as const is a question, and one that needs no struct takes none.
// Then bring the TypeScript up to date, as tests/api/typings_test.cpp tells.

#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "api/codec.h"
#ifndef __EMSCRIPTEN__
#include "api/typings.h"
#endif

namespace fragscope::api {

class Typings;

/// One request, while it is being answered.
class Exchange {
public:
    Exchange(const Reader& envelope, const Reader::Source& source, const Writer& answer)
        : envelope_(envelope), source_(source), answer_(answer) {}

    /// Reads a member of the message. If it cannot, the request has failed.
    template <typename T>
    [[nodiscard]] bool take(std::string_view name, T& value) const {
        if (decode(envelope_.member(name), value)) return true;
        refuse(source_.fault);
        return false;
    }

    template <typename Reply>
    void finish(Reply reply) const {
        encode(answer_.member("reply"), reply);
    }
    template <typename Reply>
    void finish(Result<Reply> result) const {
        if (Reply* reply = std::get_if<Reply>(&result)) {
            encode(answer_.member("reply"), *reply);
        } else {
            fail(std::move(*std::get_if<Failure>(&result)));
        }
    }
    /// Fails it as Malformed.
    void refuse(std::string message) const;

private:
    void fail(Failure failure) const;

    const Reader& envelope_;
    const Reader::Source& source_;
    const Writer& answer_;
};

/// What one WebAssembly module does.
class Service {
public:
    virtual ~Service() = default;
    /// It takes any bytes at all.
    [[nodiscard]] Message answer(Message request);

private:
    virtual void handle(const std::string& name, const Exchange& exchange) = 0;
};

/// A request's name and its handler. `Subject` is what the handler works on.
template <typename Subject>
struct Route {
    std::string_view name;
    void (*run)(Subject& subject, const Exchange& exchange) = nullptr;
    /// Gives its entry in a TypeScript interface. It is null in WebAssembly.
    std::string (*describe)(Typings& typings) = nullptr;
};

template <auto Handler, typename Signature = decltype(Handler)>
struct RouteTo;

template <auto Handler, typename Reply, typename Self, typename... Request>
struct RouteTo<Handler, Reply (*)(Self&, Request...)> {
    using Subject = std::remove_const_t<Self>;

    static void run(Subject& subject, const Exchange& exchange) {
        [&](std::remove_cvref_t<Request>&&... request) {
            if ((exchange.take("request", request) && ...)) {
                exchange.finish(Handler(subject, std::move(request)...));
            }
        }(std::remove_cvref_t<Request>()...);
    }

#ifdef __EMSCRIPTEN__
    static constexpr std::nullptr_t describe = nullptr;
#else
    static std::string describe(Typings& typings) {
        std::string request;
        ((request = typings.typeOf<std::remove_cvref_t<Request>>()), ...);
        return Typings::entryOf(request, std::is_const_v<Self>, kIs<Reply, std::variant>,
                                typings.typeOf<Reply>());
    }
#endif
};

template <auto Handler>
[[nodiscard]] constexpr auto route(std::string_view name) {
    using To = RouteTo<Handler>;
    return Route<typename To::Subject>{name, To::run, To::describe};
}

/// web/shrink/parts.ts knows it by its name.
template <auto Handler>
struct DeferredRouteTo {
    static void run(typename RouteTo<Handler>::Subject& subject, const Exchange& exchange) {
        RouteTo<Handler>::run(subject, exchange);
    }
};

/// For a request that only the editor, the diagrams or the site builder make. The code that nothing
/// else needs is left out of a page's first download, and comes with their scripts.
template <auto Handler>
[[nodiscard]] constexpr auto deferredRoute(std::string_view name) {
    auto deferred = route<Handler>(name);
    deferred.run = DeferredRouteTo<Handler>::run;
    return deferred;
}

template <typename Subject>
using Routes = std::span<const Route<Subject>>;

template <typename Subject>
void dispatch(std::type_identity_t<Routes<Subject>> routes, Subject& subject,
              const std::string& name, const Exchange& exchange) {
    for (const Route<Subject>& each : routes) {
        if (each.name == name) return each.run(subject, exchange);
    }
    exchange.refuse("no request is called `" + name + "`");
}

}  // namespace fragscope::api
