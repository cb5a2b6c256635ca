add_layer(authoring languages draw)
