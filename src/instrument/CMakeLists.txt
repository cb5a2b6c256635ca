add_layer(instrument glsl draw)
