add_layer(ops)
