add_layer(files draw glsl graph)
