add_layer(formats hosts json program)
