add_layer(hosts json program)
