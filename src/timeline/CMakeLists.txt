add_layer(timeline inspect gpu)
