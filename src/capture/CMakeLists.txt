add_layer(capture draw json)
