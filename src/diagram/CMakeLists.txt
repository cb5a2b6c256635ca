add_layer(diagram figure)
