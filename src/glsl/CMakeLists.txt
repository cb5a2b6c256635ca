add_layer(glsl ops)
