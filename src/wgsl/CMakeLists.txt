add_layer(wgsl front)
