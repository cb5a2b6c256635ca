add_layer(draw glsl)
