@vertex fn corner() -> @builtin(position) vec4f { // error: which needs a '@fragment' function
    return vec4f();
}
