add_layer(json)
