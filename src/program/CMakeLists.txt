add_layer(program ops)
