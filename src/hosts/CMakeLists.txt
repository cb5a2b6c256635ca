add_layer(hosts program)
