add_layer(figure languages tools timeline)
