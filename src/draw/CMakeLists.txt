add_layer(draw program)
