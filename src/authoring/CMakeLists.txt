add_layer(authoring glsl draw)
