// The browser reads decimal numbers, in place of the C library, whose reader would add 7 KB to
// every page. Both round correctly, so the bits are the same.

#include <emscripten.h>

#include <cstdlib>

// clang-format off
EM_JS_DEPS(readDecimal, "$UTF8ToString");
EM_JS(double, readDecimal, (const char* text, int* length), {
    const digits = new RegExp("^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?")
        .exec(UTF8ToString(text))?.[0] ?? "";
    HEAP32[length >> 2] = digits.length;
    return Number(digits);
});
// clang-format on

extern "C" double __wrap_strtod(const char* text, char** end) {
    int length = 0;
    const double number = readDecimal(text, &length);
    if (end) *end = const_cast<char*>(text) + length;
    return number;
}
