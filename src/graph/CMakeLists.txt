add_layer(graph json)
