add_suite(draw draw)
