add_layer(session figure graph authoring)
