add_layer(languages glsl wgsl)
