add_layer(front hosts program)
