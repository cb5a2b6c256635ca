add_layer(instrument draw)
