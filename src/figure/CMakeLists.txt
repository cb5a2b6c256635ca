add_layer(figure inspect eval gpu)
