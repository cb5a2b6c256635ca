add_layer(session figure graph translate)
