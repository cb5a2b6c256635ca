add_layer(figure glsl tools timeline)
