add_layer(figure glsl tools gpu)
