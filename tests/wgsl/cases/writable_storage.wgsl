@group(0) @binding(0) var<storage, read_write> counts: array<u32>; // error: this is writable storage

@fragment fn main() -> @location(0) vec4f { return vec4f(); }
