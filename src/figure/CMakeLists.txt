add_layer(figure glsl inspect eval gpu)
