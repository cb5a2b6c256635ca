add_layer(formats languages hosts json program)
