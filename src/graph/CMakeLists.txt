add_layer(graph)
