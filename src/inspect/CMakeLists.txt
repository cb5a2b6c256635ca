add_layer(inspect eval)
