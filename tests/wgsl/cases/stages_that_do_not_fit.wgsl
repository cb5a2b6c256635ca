@vertex fn corner() -> @builtin(position) vec4f { return vec4f(); }

@fragment fn paint(@location(3) shade: f32) -> @location(0) vec4f { // warning: 'corner' returns no f32 at @location(3) // note: '// #pragma fragscope entry other' picks another
    return vec4f(shade);
}

@fragment fn other() -> @location(0) vec4f { return vec4f(); }
