add_layer(formats glsl hosts json program)
