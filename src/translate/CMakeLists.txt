add_layer(translate authoring)
