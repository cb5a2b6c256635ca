// The first sign of a compute shader is the only error.
@group(0) @binding(0) var<storage, read_write> counts: array<atomic<u32>>;
var<workgroup> partial: u32;

@compute @workgroup_size(64) // error: this is a compute shader; Fragscope runs vertex and fragment shaders
fn main() {
    atomicAdd(&counts[0], unknown);
    workgroupBarrier();
}
